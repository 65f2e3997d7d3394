import { GatewayError } from '../../../src/sdk';

/** One step of a dotted query: `.name`, `[0]`, `["name"]` or `['name']`. */
const STEP = /\.([^.[\]]+)|\.?\[(?:(\d+)|("(?:[^"\\]|\\.)*")|'([^']*)')\]/y;

/** The keys and indexes that a query names, from the top down. An index is its digits. */
export function parseQuery(query: string): string[] {
  if (query.startsWith('/')) return parsePointer(query);
  // `$` in JSONPath and `.` in jq are the top, and callers bring those habits along.
  const steps = query.replace(/^\$(?=$|[.[])|^\.$/, '');
  const dotted = /^($|[.[])/.test(steps) ? steps : `.${steps}`;
  const keys: string[] = [];
  for (let at = 0; at < dotted.length; at = STEP.lastIndex) {
    STEP.lastIndex = at;
    const [, name, index, quoted, singleQuoted] = STEP.exec(dotted) ?? [];
    const key = name ?? index ?? singleQuoted ?? unquoted(quoted);
    if (key === undefined) throw badQuery(`cannot be read from "${dotted.slice(at, at + 40)}"`);
    keys.push(key);
  }
  return keys;
}

/** A query that `parseQuery` reads as these keys. */
export function queryFor(keys: readonly string[]): string {
  const steps = keys.map((key) => (/^[\w@-][\w$@/-]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`));
  return steps.join('').replace(/^\./, '');
}

function parsePointer(pointer: string): string[] {
  if (/~(?![01])/.test(pointer)) throw badQuery('is a JSON Pointer with a ~ that is neither ~0 nor ~1');
  return pointer
    .slice(1)
    .split('/')
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

function unquoted(quoted: string | undefined): string | undefined {
  try {
    return quoted && (JSON.parse(quoted) as string);
  } catch {
    return undefined;
  }
}

function badQuery(reason: string): GatewayError {
  return new GatewayError(
    'INVALID_INPUT',
    `The query ${reason}. Write it like a.b[0], a["b.c"] or /a/b/0; there are no wildcards or filters.`,
  );
}
