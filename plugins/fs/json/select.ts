import { clip, GatewayError } from '../../../src/sdk';
import { queryFor } from './query';
import { walkJson, type Token } from './tokens';

const MAX_KEYS_SHOWN = 40;

/** The deepest value on the way to the one that a query names. */
interface Reached {
  readonly depth: number;
  readonly token: Token;
  readonly start: number;
  end: number;
  children: number;
  readonly keys: string[];
}

/** Checks a whole text, and gives the source of the value that `keys` lead to. Of two equal keys, the last counts. */
export async function select(text: string, keys: readonly string[], signal: AbortSignal): Promise<string> {
  let reached: Reached = { depth: 0, token: 'word', start: 0, end: 0, children: 0, keys: [] };
  /** The depth of the innermost open container that is on the way. */
  let inside = -1;
  await walkJson(text, signal, (token, source, offset, path) => {
    const depth = path.length;
    if (token === 'key' || depth > inside + 1) return true;
    if (token === '}' || token === ']') {
      if (depth !== inside) return true;
      if (depth === reached.depth) reached.end = offset + 1;
      inside--;
      return true;
    }
    const key = String(path.at(-1));
    if (depth === 0 || key === keys[depth - 1]) {
      reached = { depth, token, start: offset, end: offset + source.length, children: 0, keys: [] };
      if (token === '{' || token === '[') inside = depth;
    } else if (depth === reached.depth + 1 && ++reached.children <= MAX_KEYS_SHOWN) reached.keys.push(key);
    return true;
  });
  if (reached.depth < keys.length) throw notFound(reached, keys);
  return text.slice(reached.start, reached.end);
}

function notFound({ depth, token, children, keys: present }: Reached, keys: readonly string[]): GatewayError {
  const parent = depth === 0 ? 'The top level' : clip(queryFor(keys.slice(0, depth)), 500);
  const shown = present.map((key) => clip(queryFor([key]), 100)).join(', ');
  const more = children > present.length ? ` and ${children - present.length} more` : '';
  let holds = 'is neither an object nor an array';
  if (token === '[') holds = `is an array of ${children}, counted from 0`;
  if (token === '{') holds = children === 0 ? 'is an empty object' : `has ${shown}${more}`;
  return new GatewayError(
    'NOT_FOUND',
    `There is no ${clip(queryFor(keys), 500)}. ${parent} ${holds}. Change the query.`,
  );
}
