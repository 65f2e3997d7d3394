import type { IntervalHistogram } from 'node:perf_hooks';
import { Folder } from '../../harness/folder';
import { copyZod } from '../../harness/typescript-project';
import { copyRealTree } from '../real-tree';
import type { Suite } from '../suite';

const MB = 1024 * 1024;
const LINE = 'The quick brown fox jumps over the lazy dog, naïvely and at some length.\n';
const text = (bytes: number): string => LINE.repeat(bytes / (LINE.length + 2));

/** The longest that the editor's extension host stands still, during each tool's work on an input near its limit. */
export default {
  hosts: ['vscode'],
  async prepare({ files }) {
    copyRealTree(files.path('tree'), 20_000);
    await copyZod(new Folder(files.path('zod')));
    const rows = Array.from({ length: 600_000 }, (_, id) => ({ id, note: LINE }));
    await files.writeAll({ 'big.txt': `${text(60 * MB)}the end\n`, 'big.json': JSON.stringify(rows) });
  },
  async run(bench) {
    const { gateway, window } = bench;
    const patch = '*** Begin Patch\n*** Update File: big.txt\n@@\n-THE END\n+the end\n*** End Patch';
    const calls: [tool: string, what: string, input: Record<string, unknown>][] = [
      ['read_text_file', 'the end of 60 MB', { path: 'big.txt', offset: -100 }],
      ['read_text_file', 'the middle of 60 MB', { path: 'big.txt', offset: 400_000 }],
      ['read_json_file', '60 MB', { path: 'big.json', query: '599999' }],
      ['read_binary_file', '60 MB', { path: 'big.txt' }],
      ['apply_text_edits', '60 MB', { path: 'big.txt', edits: [{ oldText: 'the end', newText: 'THE END' }] }],
      ['apply_patch', '60 MB', { patch }],
      ['write_text_file', '6 MB', { path: 'new.txt', content: text(6 * MB) }],
      ['write_text_file', '60 MB', { path: 'new.txt', content: text(60 * MB) }],
      ['directory_tree', '20,000 files', { path: 'tree', maxDepth: 30, limit: 100_000 }],
      ['find_files', '20,000 files', { pattern: '*', path: 'tree', includeIgnored: true }],
      ['search_text', '20,000 files', { query: 'e', path: 'tree', includeIgnored: true }],
      ['replace_text', '20,000 files', { query: 'require(', replacement: 'load(', path: 'tree', dryRun: true }],
      ['export_archive', '20,000 files', { paths: ['tree'], outputPath: 'tree.zip' }],
      ['extract_archive', '20,000 files', { path: 'tree.zip', toPath: 'extracted' }],
      ['copy_entry', '20,000 files', { fromPath: 'tree', toPath: 'copy' }],
      ['delete_entry', '20,000 files', { path: 'copy' }],
      ['terminal_execute', '200 MB of output', { command: 'yes | head -c 200000000', mode: 'compatibility' }],
      ['terminal_execute', '5 MB in a real terminal', { command: 'head -c 5000000 big.txt' }],
      ['rename_symbol', 'zod', { path: 'zod/src/v4/core/util.ts', symbol: 'cleanRegex', newName: 'stripAnchors' }],
      ['get_diagnostics', 'zod', { path: 'zod' }],
    ];
    const longestStall = async (): Promise<number> =>
      (await window?.evaluate(() => {
        const shared = globalThis as { stalls?: IntervalHistogram };
        const longest = (shared.stalls?.max ?? 0) / 1e6;
        shared.stalls?.disable();
        shared.stalls = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
        shared.stalls.enable();
        return longest;
      })) ?? Number.NaN;
    // Its start is the editor's own cost, paid as soon as the user opens a TypeScript file.
    await window?.evaluate(async ({ extensions }) => {
      await extensions.getExtension('vscode.typescript-language-features')?.activate();
    });
    for (const [tool, what, input] of calls) {
      await longestStall();
      await gateway.call(tool, input);
      bench.record(`longest stall: ${tool}, ${what}`, await longestStall(), 'ms', 50);
    }
  },
} satisfies Suite;
