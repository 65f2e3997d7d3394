import { GatewayError } from '../ports/errors';
import type { FileSystem } from '../ports/file-system';
import { joinResource, type Resource } from '../ports/resource';
import type { DenyRules } from './deny-rules';

/** `NOT_FOUND`, naming a path that differs only in ways that are hard to see, if there is one. */
export async function notFound(
  files: FileSystem,
  root: Resource,
  relative: string,
  rules: DenyRules,
): Promise<GatewayError> {
  const similar = await findLookAlike(files, root, relative);
  const advice =
    similar === undefined || similar === relative || rules.denies(joinResource(root, similar))
      ? 'Check the path with find_files.'
      : `Did you mean "${escapeInvisible(similar)}"? Pass that exact name.`;
  return new GatewayError('NOT_FOUND', `${relative} does not exist. ${advice}`);
}

async function findLookAlike(files: FileSystem, root: Resource, relative: string): Promise<string | undefined> {
  const found: string[] = [];
  const names = relative.split('/');
  for (const wanted of names) {
    const entries = await files.readDirectory(joinResource(root, found.join('/'))).catch(() => []);
    const folded = fold(wanted);
    const match = entries.find(({ name }) => name === wanted) ?? entries.find(({ name }) => fold(name) === folded);
    // A link may lead out of the workspace, whose names are not the caller's to learn.
    if (!match || (match.type === 'symlink' && found.length < names.length - 1)) return undefined;
    found.push(match.name);
  }
  return found.join('/');
}

function fold(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim()
    .toLowerCase();
}

/** Writes combining marks, invisible characters and unusual spaces as JSON would escape them. */
function escapeInvisible(text: string): string {
  return text.replace(/(?! )[\p{M}\p{C}\p{Z}]/gu, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}
