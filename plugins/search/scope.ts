import { clip, GatewayError, path, z, type FileChoice, type Located } from '../../src/sdk';
import { compileGlob } from './glob';

const TIME_LIMIT_MS = 45_000;
const MAX_LISTED_PROBLEMS = 3;

/** The arguments that say where to look. */
export const scopeInput = {
  path: path('Where to look', { mustExist: true }).default('.'),
  includeIgnored: z.boolean().default(false).describe('Also files in .gitignore'),
};

/** The arguments that say what text to look for, and where. */
export const queryInput = {
  query: z.string().min(1).describe('Text to find'),
  ...scopeInput,
  pathPattern: z.string().optional().describe('Glob of files; ! excludes'),
  isRegex: z.boolean().default(false).describe('query is a regex'),
  caseSensitive: z.boolean().default(false).describe('Match case'),
  encoding: z.string().optional().describe('Of legacy files, as gbk'),
};

export const notesOutput = {
  notes: z.array(z.string()).describe('What could not be searched, and what to try when nothing matched'),
};

/** One call's look at a file or folder. */
export interface Scope extends FileChoice {
  readonly path: Located;
  readonly signal: AbortSignal;
  readonly onProblem: (path: string, reason: string) => void;
  /** What the caller should know beside the result. */
  notes(found: number): string[];
}

interface ScopeInput {
  readonly path: Located;
  readonly includeIgnored: boolean;
  readonly pathPattern?: string;
  readonly query?: string;
  readonly isRegex?: boolean;
  readonly encoding?: string;
}

/** Runs work within the time limit of a search. */
export async function inScope<T>(
  input: ScopeInput,
  cancelled: AbortSignal,
  work: (scope: Scope) => Promise<T>,
): Promise<T> {
  const { path, includeIgnored, pathPattern } = input;
  const glob = pathPattern ? compileGlob(pathPattern, path) : undefined;
  const problems = new Map<string, string>();
  const limit = new AbortController();
  const timer = setTimeout(() => {
    const advice = 'Narrow it with path or a glob, or simplify the regex.';
    limit.abort(new GatewayError('TIMEOUT', `The search passed its limit of ${TIME_LIMIT_MS / 1000} s. ${advice}`));
  }, TIME_LIMIT_MS);
  try {
    return await work({
      path,
      includeIgnored,
      glob,
      signal: AbortSignal.any([cancelled, limit.signal]),
      onProblem: (path, reason) => void problems.set(path, reason),
      notes: (found) => [...(found === 0 ? [noMatches(input)] : []), ...(problems.size > 0 ? [listed(problems)] : [])],
    });
  } finally {
    clearTimeout(timer);
  }
}

/** A path on a line of its own. It is quoted if it could pass for several. */
export function shownPath(path: string): string {
  return /\p{Cc}/u.test(path) ? JSON.stringify(path) : path;
}

function noMatches({ includeIgnored, pathPattern = '', query = '', isRegex, encoding }: ScopeInput): string {
  const hints = [
    /^[^{]*,/.test(pathPattern) && 'Write several globs as {*.js,*.ts}.',
    /^[\w.-]+$/.test(pathPattern) && 'A glob must match a whole file name, in its case: try *name* or folder/**.',
    !includeIgnored && 'Ignore rules applied: pass includeIgnored to look in ignored files too.',
    query !== '' && 'A file with a NUL byte is searched only as path.',
    !isRegex && /\||\.[*+]|\\[bsdw(.]|^\^/.test(query) && 'query was plain text: pass isRegex for a regex.',
    !encoding && /\P{ASCII}/u.test(query) && 'For files that are not Unicode, pass their encoding.',
  ];
  return ['No matches.', ...hints.filter(Boolean)].join(' ');
}

/** Short enough for the room that the budget keeps for a heading. */
function listed(problems: ReadonlyMap<string, string>): string {
  const first = [...problems.keys()].sort().slice(0, MAX_LISTED_PROBLEMS);
  const named = first.map((path) => `${clip(shownPath(path), 120)} (${clip(problems.get(path) ?? '', 60)})`);
  const others = problems.size - first.length;
  return `Not searched: ${named.join(', ')}${others > 0 ? `, and ${others} more` : ''}.`;
}
