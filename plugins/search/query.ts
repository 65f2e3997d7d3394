import { GatewayError } from '../../src/sdk';

/** It travels as an argument, and a command line on Windows holds 32,767 characters. */
const MAX_LENGTH = 8000;
/** An escape, a character class, or any other character. */
const TOKEN = /\\[^]|\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]|[^]/g;
const LINE_FEED = /^(?:\n|\\\n|\\n)$/;
/** What asks for a match to cross lines. `\s` alone does not, or `\s+$` would swallow blank lines. */
const CROSSES_LINES = /^(?:\\?[\r\n]|\\[nrRAz]|\[(?:\\s\\S|\\S\\s|\\w\\W|\\W\\w|\\d\\D|\\D\\d)\])$/;

export interface QueryInput {
  readonly query: string;
  readonly isRegex: boolean;
  readonly caseSensitive: boolean;
}

/** A query as ripgrep takes it. */
export interface Query {
  readonly flags: readonly string[];
  readonly multiline: boolean;
  /** The names of its capture groups, in order; empty for a group that has only its number. */
  readonly groups: readonly string[];
}

export function compileQuery({ query, isRegex, caseSensitive }: QueryInput): Query {
  checkArgument('query', query);
  const regex = isRegex ? query : query.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&').replaceAll('\r\n', '\n');
  const groups: string[] = [];
  let multiline = false as boolean;
  const pattern = regex.replace(TOKEN, (token: string, index: number) => {
    if (token === '(') {
      const opening = regex.slice(index + 1);
      const group = /^(?:\?P?<(\w+)>|(?![?*]))/.exec(opening);
      if (group) groups.push(group[1] ?? '');
      multiline ||= /^\?[a-zA-Z]*s[a-zA-Z-]*[:)]/.test(opening);
    }
    multiline ||= CROSSES_LINES.test(token);
    // A line end written as LF stands for the file's own.
    if (LINE_FEED.test(token)) return '(?:\\r?\\n)';
    if (!token.startsWith('[')) return token;
    return token.replace(/\\[^]|\n/g, (member, at: number) => {
      if (!LINE_FEED.test(member)) return member;
      multiline = true;
      return token[at - 1] === '-' || token[at + member.length] === '-' ? member : '\\r\\n';
    });
  });
  // The default engine takes linear time. PCRE2 steps in only for what that lacks: look-around and back-references.
  const flags = ['--engine=auto', '--crlf', caseSensitive ? '--case-sensitive' : '--ignore-case', '--regexp', pattern];
  return { flags: multiline ? [...flags, '--multiline'] : flags, multiline, groups };
}

/**
 * Turns a replacement with JavaScript's `$1`, `$<name>`, `$&` and `$$` into ripgrep's, which reads `$1st` as one name
 * and puts nothing for a name that it does not know.
 */
export function compileReplacement(replacement: string, { groups }: Query): string {
  checkArgument('replacement', replacement);
  const reference = /\$(?:(\$)|(&)|(\d\d?)|\{(\w+)\}|<(\w+)>)?/g;
  return replacement.replace(reference, (whole, ...parts: (string | undefined)[]) => {
    const [dollar, all, digits, braced, angled] = parts;
    if (dollar) return '$$';
    if (all) return '${0}';
    if (digits) {
      const number = Number(digits) <= groups.length ? digits : digits.slice(0, 1);
      if (Number(number) <= groups.length) return `\${${Number(number)}}${digits.slice(number.length)}`;
      throw new GatewayError('INVALID_INPUT', `query has no group for ${whole}. Add one, or write $$ for a plain $.`);
    }
    const name = braced ?? angled;
    return name && (groups.includes(name) || Number(name) <= groups.length) ? `\${${name}}` : `$${whole}`;
  });
}

function checkArgument(name: string, text: string): void {
  if (text.length > MAX_LENGTH) {
    throw new GatewayError('TOO_LARGE', `${name} is over the limit of ${MAX_LENGTH} characters. Use a shorter one.`);
  }
  if (text.includes('\0')) throw new GatewayError('INVALID_INPUT', `${name} holds a NUL character. Remove it.`);
}
