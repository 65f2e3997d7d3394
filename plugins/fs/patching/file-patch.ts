import { clip, GatewayError } from '../../../src/sdk';

export interface HunkLine {
  readonly sign: ' ' | '-' | '+';
  readonly text: string;
}

export interface Hunk {
  /** Lines to find first, one after the other, such as a class and then its method. */
  readonly anchors: string[];
  readonly lines: HunkLine[];
  /** How many lines come before it, by its header. */
  after?: number;
  /** What its header says that it stands under, as git names a function. Unlike an anchor, it need not be there. */
  heading?: string;
  atEnd?: boolean;
  /** Whether the file is to end in a line end, if the hunk says. */
  finalNewline?: boolean;
}

/** What a patch does to one file, in either format. */
export type FilePatch =
  | { readonly kind: 'add'; readonly path: string; readonly content: string; readonly mode?: number }
  /** The hunks, if any, are what the file must hold. */
  | { readonly kind: 'delete'; readonly path: string; readonly hunks: readonly Hunk[] }
  | { readonly kind: 'update'; readonly path: string; readonly hunks: readonly Hunk[]; readonly moveTo?: string }
  | { readonly kind: 'copy'; readonly path: string; readonly hunks: readonly Hunk[]; readonly copyTo: string };

const RANGES = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/;

/** The numbers of a header such as `@@ -3,2 +3,4 @@`. */
export function rangesIn(header: string): { after: number; old: number; fresh: number } | undefined {
  const [, start, old = '1', fresh = '1'] = RANGES.exec(header) ?? [];
  if (start === undefined) return undefined;
  // An empty range names the line before it.
  return { after: Math.max(0, Number(start) - (old === '0' ? 0 : 1)), old: Number(old), fresh: Number(fresh) };
}

/** The words of a header such as `@@ -3,2 +3,4 @@ def greet():`. */
export function headingIn(header: string): string | undefined {
  return header
    .split('@@')
    .findLast((part) => /\p{L}/u.test(part))
    ?.trim();
}

/** Undefined if the line has no sign. An empty one is context whose space was trimmed away. */
export function hunkLineOf(line: string): HunkLine | undefined {
  const bare = line.replace(/\r$/, '');
  const sign = bare[0] ?? ' ';
  // A file's byte order mark is no part of its text, but git puts it in the first line.
  return sign === ' ' || sign === '-' || sign === '+'
    ? { sign, text: bare.slice(1).replace(/^\ufeff/, '') }
    : undefined;
}

/** Reads a patch line by line. */
export class PatchLines {
  private readonly lines: string[];
  private index = 0;

  constructor(patch: string) {
    // If only some lines end in CRLF, those are the line ends of a file in the patch.
    this.lines = patch.split(/^[^\n]*\r\n/.test(patch) ? /\r?\n/ : '\n');
    if (this.lines.at(-1) === '') this.lines.pop();
  }

  peek(ahead = 0): string | undefined {
    return this.lines[this.index + ahead];
  }

  take(): string {
    return this.lines[this.index++] ?? '';
  }

  /** The error for the line that comes next. */
  refuse(problem: string): GatewayError {
    const line = this.peek();
    const place =
      line === undefined
        ? 'The end of the patch'
        : `Line ${this.index + 1} of the patch (${JSON.stringify(clip(line, 100))})`;
    return new GatewayError('INVALID_INPUT', `${place}: ${problem}`);
  }
}
