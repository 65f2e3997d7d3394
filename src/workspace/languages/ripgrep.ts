import { execFile } from 'node:child_process';
import nodePath from 'node:path';
import { GatewayError } from '../../ports/errors';

const SCOPE = ['--no-config', '--no-messages', '--null', '--hidden', '--no-require-git'];
/** Never a workspace's own source, whatever its ignore files say. */
export const FOREIGN_FOLDERS = ['.git', 'node_modules'];

/**
 * The source files below a folder that ripgrep lists for these arguments. Unlike `Walk` it includes denied files,
 * since a rename must know of them in order to refuse.
 */
export function listSources(ripgrep: string, folder: string, args: readonly string[]): Promise<string[]> {
  const all = [...SCOPE, ...args, ...FOREIGN_FOLDERS.map((name) => `--glob=!${name}`), '.'];
  // Each name comes as `./name`.
  const top = nodePath.join(folder, nodePath.sep);
  return new Promise((resolve, reject) => {
    execFile(ripgrep, all, { cwd: folder, maxBuffer: 32 * 1024 * 1024, timeout: 40_000 }, (error, stdout, stderr) => {
      // 1 is no match. 2 with nothing said is a folder that could not be read, which a server cannot read either.
      if (!error || error.code === 1 || (error.code === 2 && stderr === '')) {
        resolve(stdout.split('\0').flatMap((name) => (name ? [top + name.slice(2)] : [])));
      } else if (error.killed || error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') {
        const advice = 'Open the project folder itself, or add ignore files.';
        reject(new GatewayError('TOO_LARGE', `${folder} has too many files for the language tools. ${advice}`));
      } else reject(new Error(`ripgrep failed in ${folder}: ${stderr || error.message}`));
    });
  });
}
