import Papa from 'papaparse';

export const SEPARATORS = [',', ';', '\t', '|'] as const;
export type Separator = (typeof SEPARATORS)[number];

export interface Table {
  readonly separator: Separator;
  readonly columns: number;
  /** The lines above the header, such as a report's title. */
  readonly caption: readonly string[];
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** Whether a quote is left open or misplaced, so that cells after it may have run together. */
  readonly malformed: boolean;
}

const SAMPLE_ROWS = 50;
/** Excel's way of naming the separator in the first line. */
const HINT = /^"?sep=(.)"?\r?\n/i;

function parse(text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text, { delimiter, preview, skipEmptyLines: 'greedy' });
}

/** The commonest number of cells above one, and how many rows have it. */
function usualWidth(rows: readonly string[][]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [[width, count] = [1, 0]] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  return { width, count };
}

/** Papa's own guess is thrown by a title line, and by decimal commas between semicolons. */
function guessSeparator(text: string): Separator {
  const scores = SEPARATORS.map((separator) => ({
    separator,
    ...usualWidth(parse(text, separator, SAMPLE_ROWS).data),
  }));
  // On a tie the comma loses, since it is the likeliest to be part of the values.
  scores.sort(
    (a, b) => b.count - a.count || Number(a.separator === ',') - Number(b.separator === ',') || b.width - a.width,
  );
  return scores[0]?.count ? scores[0].separator : ',';
}

export function readTable(source: string, chosen?: Separator): Table {
  const hinted = SEPARATORS.find((separator) => separator === HINT.exec(source)?.[1]);
  const text = hinted ? source.replace(HINT, '') : source;
  const separator = chosen ?? hinted ?? guessSeparator(text);
  const { data, errors } = parse(text, separator);
  const filled = (row: readonly string[]): string[] => row.filter((cell) => cell.trim() !== '');
  const { width } = usualWidth(data.slice(0, SAMPLE_ROWS));
  const isTitle = (row: string[]): boolean => row.length === 1 || (width > 2 && filled(row).length === 1);
  const headerAt = Math.max(
    0,
    data.slice(0, 10).findIndex((row) => !isTitle(row)),
  );
  return {
    separator,
    columns: data.reduce((most, { length }) => Math.max(most, length), 0),
    caption: data.slice(0, headerAt).map((row) => filled(row).join(' ')),
    header: data[headerAt] ?? [],
    rows: data.slice(headerAt + 1),
    malformed: errors.some(({ type }) => type === 'Quotes'),
  };
}
