import nodePath from 'node:path';
import { GatewayError } from '../../ports/errors';
import { fromBytes, type Ripgrep } from '../walk';

const SCOPE = ['--null', '--hidden', '--no-require-git'];
const MAX_LIST_BYTES = 32 * 1024 * 1024;
const MAX_LIST_MS = 40_000;
/** Never a workspace's own source, whatever its ignore files say. */
export const FOREIGN_FOLDERS = ['.git', 'node_modules'];

/**
 * The source files below a folder that ripgrep lists for these arguments. Unlike `Walk` it includes denied files,
 * since a rename must know of them in order to refuse.
 */
export async function listSources(ripgrep: Ripgrep, folder: string, args: readonly string[]): Promise<string[]> {
  const flags = [...SCOPE, ...args, ...FOREIGN_FOLDERS.map((name) => `--glob=!${name}`)];
  const signal = AbortSignal.timeout(MAX_LIST_MS);
  let list = '';
  try {
    for await (const chunk of ripgrep.run({ cwd: folder, flags, targets: ['.'], signal })) {
      list += chunk;
      if (list.length > MAX_LIST_BYTES) throw tooMany(folder);
    }
  } catch (error) {
    throw signal.aborted ? tooMany(folder) : error;
  }
  // Each name comes as `./name`.
  const top = nodePath.join(folder, nodePath.sep);
  const names = fromBytes(list).replaceAll('/', nodePath.sep).split('\0');
  return names.flatMap((name) => (name ? [top + name.slice(2)] : []));
}

function tooMany(folder: string): GatewayError {
  const advice = 'Open the project folder itself, or add ignore files.';
  return new GatewayError('TOO_LARGE', `${folder} has too many files for the language tools. ${advice}`);
}
