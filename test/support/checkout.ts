import { execFile } from 'node:child_process';
import { cp, symlink } from 'node:fs/promises';
import nodePath from 'node:path';
import { Folder } from '../../src/scripts/harness/folder';

const PARTS = [
  'src',
  'plugins/fs',
  'test/support',
  'test/plugins/examples.test.ts',
  'test/plugins/declarations.test.ts',
  'docs/settings-and-cli.md',
  'package.json',
  'package.nls.json',
  'tsconfig.json',
  'vite.config.ts',
  'vitest.config.ts',
  '.prettierrc.json',
];

/** A copy of the project, with one plugin, in which to work as a contributor would. */
export async function copyCheckout(sandbox) {
  const checkout = new Folder(sandbox.folder.path('checkout'));
  for (const part of PARTS) await cp(part, checkout.path(part), { recursive: true });
  await symlink(nodePath.resolve('node_modules'), checkout.path('node_modules'), 'junction');
  const env = { PATH: process.env.PATH, NO_COLOR: '1', WORKSPACE_GATEWAY_HOME: sandbox.stateFolder };
  const node = (...args) =>
    new Promise((resolve) =>
      execFile(process.execPath, args, { cwd: checkout.root, env }, (error, stdout, stderr) =>
        resolve({ ok: !error, output: stdout + stderr }),
      ),
    );
  return {
    files: checkout,
    node,
    script: (...args) => node('src/scripts/run.mjs', ...args),
    test: (tool) => node('node_modules/vitest/vitest.mjs', 'run', '--project', 'node', '-t', tool),
    async typecheck(plugin) {
      await checkout.write(
        'tsconfig.plugin.json',
        JSON.stringify({ extends: './tsconfig.json', include: [`plugins/${plugin}`] }),
      );
      return node('node_modules/typescript/lib/tsc.js', '-p', 'tsconfig.plugin.json');
    },
  };
}
