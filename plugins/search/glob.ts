import nodePath from 'node:path';
import picomatch from 'picomatch';
import { GatewayError, messageOf, relativeWithin, type FileChoice, type Located } from '../../src/sdk';

const MAX_LENGTH = 2000;
/** A glob becomes a backtracking regex, whose worst case grows by a power with each further star. */
const TOO_MANY_STARS = /(?:\*+[^*/,]+){6}\*/;
/** The names that picomatch and ripgrep read alike. */
const PLAIN_NAME = /^(?:[\w.-]|\*(?!\*)|\{[\w.]+(?:,[\w.]+)+\})+$/;

/** Reads a caller's glob. With no `/` it is for a file's name; with one, for its path from `folder` or from the top. */
export function compileGlob(given: string, folder: Located): NonNullable<FileChoice['glob']> {
  if (given.startsWith('!') && !given.startsWith('!(') && given.length <= MAX_LENGTH) {
    const excluded = given.replace(/^!+/, '').replace(/\/$/, '');
    const itself = compileGlob(excluded, folder);
    const contents = compileGlob(`${excluded.includes('/') ? '' : '**/'}${excluded}/**`, folder);
    return { matches: (path) => !itself.matches(path) && !contents.matches(path) };
  }
  const pattern = withoutRoot(given, folder).replace(/\/$/, '/**').normalize();
  const regex = toRegex(pattern.replace(/^\.?\//, ''), given);
  const fits = (text: string): boolean => regex.test(text.normalize());
  const lastName = pattern.slice(pattern.lastIndexOf('/') + 1);
  const name = PLAIN_NAME.test(lastName) ? lastName : undefined;
  if (!pattern.includes('/')) return { name, matches: (path) => fits(path.slice(path.lastIndexOf('/') + 1)) };
  if (folder.relative === '.' || nodePath.isAbsolute(given)) return { name, matches: fits };
  return { name, matches: (path) => fits(path.slice(folder.relative.length + 1)) || fits(path) };
}

/** An absolute pattern becomes one from the workspace's top. */
function withoutRoot(pattern: string, { workspace }: Located): string {
  const inside = nodePath.isAbsolute(pattern)
    ? (relativeWithin(workspace.root, pattern) ?? relativeWithin(workspace.opened, pattern))
    : undefined;
  return inside === undefined ? pattern.replaceAll(nodePath.sep, '/') : `/${inside}`;
}

function toRegex(pattern: string, given: string): RegExp {
  try {
    if (pattern.length > MAX_LENGTH) throw new Error(`it is over ${MAX_LENGTH} characters long`);
    if (TOO_MANY_STARS.test(pattern)) throw new Error('it has over 6 stars in one name');
    // picomatch reads `(shop)` as a regex group, but it is far more often a folder's name.
    const literal = pattern.replace(/(?<![\\!@])\(([^()|\\]*)\)/g, '\\($1\\)');
    // Its two fast paths mishandle escapes, and check no brackets.
    const options = { dot: true, nonegate: true, posix: true, strictBrackets: true, fastpaths: false, debug: true };
    return picomatch.makeRe(literal, { ...options, flags: 's' });
  } catch (error) {
    const advice = 'Write it like src/**/*.{ts,tsx}.';
    throw new GatewayError('INVALID_INPUT', `${given} is not a valid glob: ${messageOf(error)}. ${advice}`);
  }
}
