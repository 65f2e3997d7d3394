import { isDeepStrictEqual } from 'node:util';
import * as jsonc from 'jsonc-parser';
import * as toml from 'smol-toml';

/** Reads and changes a settings file's text, leaving every other entry and comment as it is. */
export interface ConfigFormat {
  readonly empty: string;
  parse(text: string): unknown;
  /** Sets the value at a path; undefined removes it. */
  set(text: string, path: readonly (string | number)[], value: unknown): string;
}

export function valueAt(parsed: unknown, path: readonly (string | number)[]): unknown {
  return path.reduce((holder, key) => (holder as Record<string | number, unknown> | null | undefined)?.[key], parsed);
}

const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

export const jsonFormat: ConfigFormat = {
  empty: '{}\n',
  parse(text) {
    const errors: jsonc.ParseError[] = [];
    const parsed: unknown = jsonc.parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    if (!first) return parsed;
    throw new Error(
      `${jsonc.printParseErrorCode(first.error)} at line ${text.slice(0, first.offset).split('\n').length}`,
    );
  },
  set(text, path, value) {
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: lineEndOf(text) };
    // A new key goes first, so that a comment after the last entry stays with that entry.
    const isNewServer = path.length === 2 && typeof path[1] === 'string';
    const getInsertionIndex = isNewServer ? () => 0 : undefined;
    return jsonc.applyEdits(text, jsonc.modify(text, [...path], value, { formattingOptions, getInsertionIndex }));
  },
};

/** No TOML library keeps comments, so this edits the lines of one table, and checks the outcome by parsing it. */
export const tomlFormat: ConfigFormat = {
  empty: '',
  parse: (text) => toml.parse(text),
  set(text, path, value) {
    const edited = editToml(text, path.map(String), value);
    if (isDeepStrictEqual(structuredClone(valueAt(toml.parse(edited), path)), value)) return edited;
    throw new Error(`${path.join('.')} is not on a line of its own, in a table of its own`);
  },
};

function editToml(text: string, [root = '', server = '', key, inner]: readonly string[], value: unknown): string {
  const eol = lineEndOf(text);
  if (key === undefined) {
    const lines = Object.entries(value as object).map(([name, field]) => `${name} = ${inline(field)}`);
    const gap = text === '' ? '' : eol.repeat(text.endsWith('\n') ? 1 : 2);
    return `${text}${gap}${[`[${root}.${server}]`, ...lines, ''].join(eol)}`;
  }
  const whole =
    inner === undefined ? value : { ...(valueAt(toml.parse(text), [root, server, key]) as object), [inner]: value };
  return setLine(text, [root, server], key, whole === undefined ? '' : `${key} = ${inline(whole)}`, eol);
}

function setLine(text: string, table: readonly string[], key: string, line: string, eol: string): string {
  const quoted = (name: string): string => `[ \\t]*["']?${name}["']?[ \\t]*`;
  const header = new RegExp(`^[ \\t]*\\[${table.map(quoted).join('\\.')}\\].*`, 'm').exec(text);
  if (!header) return text;
  const start = header.index + header[0].length;
  const end = start + text.slice(start).search(/^[ \t]*\[|(?![^])/m);
  const body = text.slice(start, end);
  const old = new RegExp(`^${quoted(key)}=.*?(?=[ \\t]+#[^"'\\n]*$|$)`, 'm');
  return text.slice(0, start) + (old.test(body) ? body.replace(old, () => line) : eol + line + body) + text.slice(end);
}

/** JSON's strings and arrays of them are TOML's too. */
function inline(value: unknown): string {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([key, inner]) => `${JSON.stringify(key)} = ${inline(inner)}`)
    .join(', ')} }`;
}
