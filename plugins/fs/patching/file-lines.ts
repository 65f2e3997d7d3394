import { pace } from '../../../src/sdk';

const LINES_AT_ONCE = 4096;

/** Ways to compare lines, from the strictest. Each forgives all that those before it do. */
const FORMS: readonly ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
  loosest,
];

function loosest(line: string): string {
  const trimmed = line.trim();
  if (!/[^ -~]| {2}/.test(trimmed)) return trimmed;
  return trimmed
    .normalize()
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201f]/g, '"')
    .replaceAll('\u2026', '...')
    .replace(/\s+/g, ' ');
}

/** The lines of a text, ready to find a patch's lines in. */
export class FileLines {
  private readonly lines: string[] = [];
  private readonly starts: number[] = [];
  /** Where each line that the patch has could be. */
  private readonly places = new Map<string, number[]>();

  private constructor(readonly text: string) {}

  static async of(text: string, sought: readonly string[]): Promise<FileLines> {
    const file = new FileLines(text);
    for (const line of sought) file.places.set(loosest(line), []);
    const lineEnd = /\r\n?|\n/g;
    for (let start = 0; start < text.length;) {
      const found = lineEnd.exec(text);
      const line = text.slice(start, found?.index);
      file.places.get(loosest(line))?.push(file.count);
      file.lines.push(line);
      file.starts.push(start);
      start = found ? lineEnd.lastIndex : text.length;
      if (file.count % LINES_AT_ONCE === 0) await pace();
    }
    return file;
  }

  get count(): number {
    return this.lines.length;
  }

  startOf(line: number): number {
    return this.starts[line] ?? this.text.length;
  }

  /** Before its line end. */
  endOf(line: number): number {
    return this.startOf(line) + (this.lines[line]?.length ?? 0);
  }

  /** Where these lines stand, at or after `from`: the most exact match, and of those the nearest to `near`. */
  async find(wanted: readonly string[], from: number, near = from): Promise<number | undefined> {
    if (near >= from && this.looseness(wanted, near, 1) === 0) return near;
    const lists = wanted.map((line) => this.places.get(loosest(line)) ?? []);
    const rarest = lists.reduce((best, list, index) => (list.length < (lists[best]?.length ?? 0) ? index : best), 0);
    const places = lists[rarest] ?? [];
    let best = { at: Infinity, looseness: FORMS.length - 1 };
    for (let index = firstAtLeast(places, from + rarest); index < places.length; index++) {
      const at = (places[index] ?? 0) - rarest;
      const isNearer = Math.abs(at - near) < Math.abs(best.at - near);
      if (!isNearer && best.looseness === 0) break;
      const toBeat = best.looseness + Number(isNearer);
      const looseness = this.looseness(wanted, at, toBeat);
      if (looseness < toBeat) best = { at, looseness };
      if (index % 64 === 63) await pace();
    }
    return best.at === Infinity ? undefined : best.at;
  }

  /** An anchor is a whole line, or failing that the start of one, or any part. */
  async findAnchor(anchor: string, from: number): Promise<number | undefined> {
    const whole = this.places.get(loosest(anchor)) ?? [];
    const found = whole[firstAtLeast(whole, from)];
    if (found !== undefined) return found;
    let inWord: number | undefined;
    for (let at = this.text.indexOf(anchor, this.startOf(from)); at >= 0; at = this.text.indexOf(anchor, at + 1)) {
      const line = firstAtLeast(this.starts, at + 1) - 1;
      // `class Cat` means that class, not `class Cattle`.
      if (!/\w\w/.test(this.text.slice(at + anchor.length - 1, at + anchor.length + 1))) return line;
      inWord ??= line;
      await pace();
    }
    return inWord;
  }

  /** The first of the forms in which all the lines match; `limit` if none before that does. */
  private looseness(wanted: readonly string[], at: number, limit: number): number {
    let level = 0;
    for (const [index, line] of wanted.entries()) {
      const real = this.lines[at + index];
      if (real === undefined) return limit;
      while (level < limit && FORMS[level]?.(real) !== FORMS[level]?.(line)) level++;
      if (level >= limit) return limit;
    }
    return level;
  }
}

function firstAtLeast(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
