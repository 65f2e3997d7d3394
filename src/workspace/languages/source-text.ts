import type { Position, Range } from '../../ports/languages';

const NAMES = /[\p{ID_Continue}$]+/gu;
const STARTS_IN_NAME = /^[\p{ID_Continue}$]/u;
const ENDS_IN_NAME = /[\p{ID_Continue}$]$/u;

/** A text, addressed by LSP positions: lines from 0, and UTF-16 units within them. */
export class SourceText {
  private knownStarts?: number[];

  constructor(readonly text: string) {}

  get lineCount(): number {
    return this.starts.length;
  }

  /** Without its line end. */
  line(line: number): string {
    const start = this.starts[line] ?? this.text.length;
    let end = this.starts[line + 1] ?? this.text.length;
    if (end > start && this.text[end - 1] === '\n') end--;
    if (end > start && this.text[end - 1] === '\r') end--;
    return this.text.slice(start, end);
  }

  /** As in LSP, a position past the end of a line or of the text means that end. */
  offsetAt({ line, character }: Position): number {
    return (this.starts[line] ?? this.text.length) + Math.min(character, this.line(line).length);
  }

  positionAt(offset: number): Position {
    let [low, high] = [0, this.starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low, character: offset - (this.starts[low] ?? 0) };
  }

  slice({ start, end }: Range): string {
    return this.text.slice(this.offsetAt(start), this.offsetAt(end));
  }

  /** The name that a position is in or just after; empty if there is none. */
  wordAt({ line, character }: Position): string {
    const from = Math.max(0, character - 256);
    const near = this.line(line).slice(from, character + 256);
    for (const { 0: word, index } of near.matchAll(NAMES)) {
      if (index <= character - from && character - from <= index + word.length) return word;
    }
    return '';
  }

  /** The first places where a name stands as a whole word. */
  occurrences(name: string, most: number, within?: Range): Position[] {
    const base = within ? this.offsetAt(within.start) : 0;
    const text = within ? this.slice(within) : this.text;
    const found: Position[] = [];
    for (
      let at = name === '' ? -1 : text.indexOf(name);
      at >= 0 && found.length < most;
      at = text.indexOf(name, at + 1)
    ) {
      const [before, after] = [text.slice(Math.max(0, at - 2), at), text.slice(at + name.length, at + name.length + 2)];
      if (!ENDS_IN_NAME.test(before) && !STARTS_IN_NAME.test(after)) found.push(this.positionAt(base + at));
    }
    return found;
  }

  private get starts(): number[] {
    if (!this.knownStarts) {
      this.knownStarts = [0];
      for (const ends = /\r\n?|\n/g; ends.test(this.text);) this.knownStarts.push(ends.lastIndex);
    }
    return this.knownStarts;
  }
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

/** Whether two ranges share a position, their ends included. */
export function touches(a: Range, b: Range): boolean {
  return comparePositions(a.start, b.end) <= 0 && comparePositions(b.start, a.end) <= 0;
}
