import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rgPath } from '@vscode/ripgrep';
import { startOfficialServer } from '../official-server';
import { copyRealTree } from '../real-tree';
import type { Suite } from '../suite';

const SIZES = { small: 2500, large: 25_000 };
const RARE = 'isAbsoluteURL';
const COMMON = 'return';

export default {
  prepare({ files }) {
    for (const [folder, count] of Object.entries(SIZES)) copyRealTree(files.path(folder), count);
    return Promise.resolve();
  },

  async run(bench) {
    const { gateway, sandbox } = bench;
    const official = await startOfficialServer(sandbox);
    for (const [path, count] of Object.entries(SIZES)) {
      /** ripgrep on the same files, with its output read and thrown away. */
      const rg =
        (...flags: string[]) =>
        async (): Promise<void> => {
          const args = ['--no-config', '--hidden', '--no-require-git', ...flags, path];
          const child = spawn(rgPath, args, { cwd: sandbox.files.root, stdio: ['ignore', 'pipe', 'inherit'] });
          child.stdout.resume();
          const [status] = (await once(child, 'close')) as [number];
          if (status !== 0) throw new Error(`rg ${args.join(' ')} found nothing, so it is no fair floor.`);
        };
      const compare = async (
        name: string,
        [tool, input]: [string, Record<string, unknown>],
        floor: [string, () => unknown],
        goal?: number,
      ): Promise<void> => {
        const comparison = { floor, target: path === 'large' ? goal : undefined, runs: 5 };
        const label = `${tool}, ${name}, ${count} files`;
        await bench.compare(label, { ...comparison, work: () => gateway.call(tool, { path, ...input }) });
        await bench.compare(`${label}, REST`, { ...comparison, work: () => gateway.rest(tool, { path, ...input }) });
      };

      await compare('rare word', ['search_text', { query: RARE }], ['rg', rg('-in', '-C1', RARE)], 1.25);
      await compare('common word', ['search_text', { query: COMMON }], ['rg -c', rg('-ic', COMMON)], 1.5);
      await compare('*.d.ts', ['find_files', { pattern: '*.d.ts' }], ['rg --files', rg('--files')], 1.5);
      await compare('all', ['find_files', { pattern: '**' }], ['rg --files', rg('--files')], 1.5);
      const preview = { query: RARE, replacement: 'isFullUrl', dryRun: true };
      await compare('dry run', ['replace_text', preview], ['rg', rg('-i', preview.query, '-r', preview.replacement)]);
      await bench.compare(`find_files, *.d.ts, ${count} files`, {
        work: () => gateway.call('find_files', { path, pattern: '*.d.ts' }),
        floor: ['official', () => official('search_files', { path: sandbox.files.path(path), pattern: '**/*.d.ts' })],
        target: path === 'large' ? 0.2 : undefined,
        runs: 3,
      });
    }
    // Each run finds what the one before it wrote.
    await bench.compare(`replace_text, ${SIZES.small} files`, {
      work: () => gateway.call('replace_text', { path: 'small', query: 'deprecated', replacement: 'deprecated_' }),
      floor: ['search_text', () => gateway.call('search_text', { path: 'small', query: 'deprecated' })],
      runs: 3,
    });
  },
} satisfies Suite;
