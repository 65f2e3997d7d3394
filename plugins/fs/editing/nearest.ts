import { countLines, countLinesInSlices, pace } from '../../../src/sdk';

const MAX_CLUES = 12;
const MAX_PLACES_FOR_A_CLUE = 40;
const MAX_COMPARED_LENGTH = 2000;
const MAX_LINES_SHOWN = 20;
const MAX_LINE_LENGTH = 200;
const MAX_SHOWN_LENGTH = 400;
const MIN_LIKENESS = 0.3;

/** For a failed match: the part of `text` that is most like `wanted`, with line numbers. Both have LF line ends. */
export async function describeNearest(text: string, wanted: string): Promise<string> {
  const given = wanted.slice(0, MAX_COMPARED_LENGTH).trim().split('\n');
  // Otherwise the numbered lines of the answer would look just like what was sent.
  const hint = given.every((line) => /^\d+:( |$)/.test(line)) ? 'Leave out the line numbers. ' : '';
  const sample = wanted.slice(0, MAX_COMPARED_LENGTH).trim();
  const squeezed = squeeze(sample);
  const pairs = pairsIn(squeezed);
  let best = { start: 0, end: 0, likeness: 0 };
  for (const clue of cluesIn(sample)) {
    const [above, below] = [sample.slice(0, sample.indexOf(clue)), sample.slice(sample.indexOf(clue))];
    await pace();
    let at = text.indexOf(clue);
    for (let tried = 0; at >= 0 && tried < MAX_PLACES_FOR_A_CLUE && best.likeness <= 1; tried++) {
      const [start, end] = [startOfLines(text, at, above), endOfLines(text, at, below)];
      const candidate = squeeze(text.slice(start, end));
      const likeness = candidate.includes(squeezed) ? 2 : likenessOf(pairs, pairsIn(candidate));
      if (likeness > best.likeness) best = { start, end, likeness };
      await pace();
      at = text.indexOf(clue, end);
    }
  }
  if (best.likeness < MIN_LIKENESS) return `Nothing in the file is like it. ${hint}`;
  const first = (await countLinesInSlices(text, 0, best.start)) + 1;
  const lines = text.slice(best.start, best.end).split('\n');
  // Of a long text, show the part around the first line that is wrong.
  const wrong = lines.findIndex((line, index) => line.trim() !== given[index]?.trim());
  const from = Math.max(0, Math.min(wrong - 3, lines.length - MAX_LINES_SHOWN));
  const shown = lines
    .slice(from, from + MAX_LINES_SHOWN)
    .map(
      (line, index) =>
        `${first + from + index}: ${line.length > MAX_SHOWN_LENGTH ? `${line.slice(0, MAX_SHOWN_LENGTH)}…` : line}`,
    );
  const onlyWhitespace = best.likeness > 1 && wanted.length <= MAX_COMPARED_LENGTH;
  return `${onlyWhitespace ? 'Only whitespace differs from' : 'The nearest text is'}:\n${shown.join('\n')}\n${hint}`;
}

/** Parts of the wanted text to look for, the most telling first: whole lines, then words, then their halves. */
function cluesIn(sample: string): string[] {
  const longest = (parts: string[]): string[] =>
    [...new Set(parts)]
      .filter(Boolean)
      .sort((a, b) => b.length - a.length)
      .slice(0, MAX_CLUES / 2);
  const lines = longest(sample.split('\n').map((line) => line.trim().slice(0, MAX_LINE_LENGTH)));
  const words = longest(sample.match(/[\p{L}\p{N}_]{1,40}/gu) ?? []);
  const [word = ''] = words;
  const halves = word.length < 4 ? [] : [word.slice(0, word.length / 2), word.slice(word.length / 2)];
  return [...new Set([...lines, ...words, ...halves])];
}

/** Goes back as many lines as `above` has, but not far into a line of huge length. */
function startOfLines(text: string, at: number, above: string): number {
  const from = Math.max(0, at - above.length * 2 - MAX_LINE_LENGTH);
  return (
    at -
    text
      .slice(from, at)
      .split('\n')
      .slice(-countLines(above) - 1)
      .join('\n').length
  );
}

function endOfLines(text: string, at: number, below: string): number {
  return (
    at +
    text
      .slice(at, at + below.length * 2 + MAX_LINE_LENGTH)
      .split('\n', countLines(below) + 1)
      .join('\n').length
  );
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, '');
}

function pairsIn(text: string): Set<number> {
  const pairs = new Set<number>();
  for (let at = 1; at < text.length; at++) pairs.add(text.charCodeAt(at - 1) * 0x4001 + text.charCodeAt(at));
  return pairs;
}

/** Mostly how much of the wanted text is there, which may be a small part of a line; then how little else. */
function likenessOf(wanted: Set<number>, found: Set<number>): number {
  let shared = 0;
  for (const pair of wanted) if (found.has(pair)) shared++;
  return shared === 0 ? 0 : (0.8 * shared) / wanted.size + (0.2 * shared) / found.size;
}
