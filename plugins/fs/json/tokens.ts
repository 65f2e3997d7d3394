import { setImmediate } from 'node:timers/promises';
import { createScanner } from 'jsonc-parser';

/** Each level indents every line in it, and `JSON.stringify` recurses. */
const MAX_DEPTH = 1000;
const SLICE_LENGTH = 64 * 1024;

/** By the numbers of the scanner's `SyntaxKind`, a const enum that a bundler cannot import. */
const KINDS = ['?', '{', '}', '[', ']', ',', ':', 'word', 'word', 'word', 'string', 'number'] as const;
const TRIVIA = new Set([12, 13, 14, 15]);
const END_OF_TEXT = 17;
/** By the numbers of its `ScanError`. */
const FAULTS = [
  undefined,
  'a comment is not closed',
  'a string is not closed',
  'a number is not complete',
  'a string has a bad \\u escape',
  'a string has a bad escape',
  'a string has a control character',
];

export type Token = '{' | '}' | '[' | ']' | 'key' | 'string' | 'number' | 'word';

/** Takes a token, as it is written, that starts at `offset`. `path` leads to its value. False ends the walk. */
export type Visit = (token: Token, source: string, offset: number, path: readonly (string | number)[]) => boolean;

/** A place where a text stops being JSON. */
export class JsonFault extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/**
 * Checks and visits JSON with comments and trailing commas. The library's own `visit` and `JSON.parse` would each hold
 * the event loop for as long as a large file takes, and give numbers only after rounding them.
 */
export async function walkJson(text: string, signal: AbortSignal, visit: Visit): Promise<void> {
  const scanner = createScanner(text);
  const path: (string | number)[] = [];
  let expected: 'value' | 'key' | ':' | ',' | 'end' = 'value';
  let pauseAt = SLICE_LENGTH;
  for (;;) {
    const code: number = scanner.scan();
    const offset = scanner.getTokenOffset();
    const fault = FAULTS[scanner.getTokenError()];
    if (fault) throw new JsonFault(fault, offset);
    if (offset > pauseAt) {
      await setImmediate(undefined, { signal });
      pauseAt = offset + SLICE_LENGTH;
    }
    if (TRIVIA.has(code)) continue;
    if (code === END_OF_TEXT && expected === 'end') return;

    const kind = KINDS[code] ?? '?';
    const source = text.slice(offset, scanner.getPosition());
    const step = path.at(-1);
    const closer = typeof step === 'number' ? ']' : '}';
    let token: Token;
    if (kind === expected) {
      if (kind === ',' && typeof step === 'number') path[path.length - 1] = step + 1;
      expected = kind === ',' && closer === '}' ? 'key' : 'value';
      continue;
    } else if (expected === 'key' && kind === 'string') {
      path[path.length - 1] = scanner.getTokenValue();
      token = 'key';
    } else if (kind === closer && (expected === ',' || expected === (closer === ']' ? 'value' : 'key'))) {
      path.pop();
      token = kind;
    } else if (expected === 'value' && kind !== '?' && kind !== ',' && kind !== ':' && kind !== '}' && kind !== ']') {
      token = kind;
    } else {
      const found = code === END_OF_TEXT ? 'the end of the file' : source.slice(0, 40);
      throw new JsonFault(`expected ${wording(expected, closer)}, but found ${found}`, offset);
    }

    if (!visit(token, source, offset, path)) return;
    if (token === '{' || token === '[') {
      if (path.push(token === '[' ? 0 : '') > MAX_DEPTH) throw new JsonFault('it nests over 1,000 levels deep', offset);
      expected = token === '[' ? 'value' : 'key';
    } else if (token === 'key') expected = ':';
    else expected = path.length === 0 ? 'end' : ',';
  }
}

function wording(expected: 'value' | 'key' | ':' | ',' | 'end', closer: string): string {
  const key = 'a key in double quotes';
  return { value: 'a value', key, ':': '":"', ',': `"," or "${closer}"`, end: 'the end of the file' }[expected];
}
