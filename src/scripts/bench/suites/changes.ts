import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { timeOf } from '../measure';
import { copyRealTree } from '../real-tree';
import type { Bench, Suite } from '../suite';

const MB = 1_000_000;
const TREES = { small: 2000, large: 20_000 };
const MARKS = 1000;

const mark = (n: number): string => `// mark ${n};`;
/** Changes the line that ends in `state` there and back, so that every run does the same work. */
const toggle = (run: number, line = '// state'): { oldText: string; newText: string } => ({
  oldText: `${line} ${run % 2}`,
  newText: `${line} ${(run + 1) % 2}`,
});

/** Writing, editing, patching, moving and undoing, with the journal on. */
export default {
  async prepare({ files }) {
    const source = await readFile('node_modules/typescript/lib/typescript.js', 'utf8');
    const sized = (bytes: number): string => `${source.repeat(2).slice(0, bytes)}\n// state 0\n`;
    const marked = source.split('\n', 20 * MARKS).map((line, n) => (n % 20 ? line : `${mark(n / 20)} 0`));
    await files.writeAll({ 'small.js': sized(4000), '1mb.js': sized(MB), '10mb.js': sized(10 * MB) });
    await files.writeAll({ 'marks-100.js': marked.join('\n'), 'marks-1000.js': marked.join('\n') });
    for (const [name, count] of Object.entries(TREES)) copyRealTree(files.path(name), count);
  },
  async run(bench) {
    await smallChanges(bench);
    await largeFiles(bench);
    await largeTrees(bench);
  },
} satisfies Suite;

async function smallChanges(bench: Bench): Promise<void> {
  const { gateway } = bench;
  let runs = 0;
  const edit = (): Record<string, unknown> => ({ path: 'small.js', edits: [toggle(runs++)] });
  await bench.compare('apply_text_edits', {
    work: () => gateway.call('apply_text_edits', edit()),
    target: 3,
    runs: 400,
  });
  await bench.compare('apply_text_edits, REST', {
    work: () => gateway.rest('apply_text_edits', edit()),
    target: 3,
    runs: 100,
  });
  const inputs: Record<string, (run: number) => Record<string, unknown>> = {
    apply_patch: () => ({ patch: patchOf('small.js', toggle(runs++)) }),
    write_text_file: (run) => ({ path: 'notes.md', content: `Note ${run}\n` }),
    write_binary_file: (run) => ({ path: 'data.bin', contentBase64: btoa(`Data ${run}`) }),
    create_directory: (run) => ({ path: `made/${run}` }),
    create_file: (run) => ({ path: `made/${run}/a` }),
    copy_entry: (run) => ({ fromPath: 'small.js', toPath: `made/${run}/b` }),
    rename_entry: (run) => ({ fromPath: `made/${run}/b`, toPath: `made/${run}/c` }),
    move_entry: (run) => ({ fromPath: `made/${run}/c`, toPath: `made/${run}.js` }),
    delete_entry: (run) => ({ path: `made/${run}` }),
    list_changes: () => ({}),
  };
  for (const [tool, input] of Object.entries(inputs)) {
    await bench.compare(tool, { work: (run) => gateway.call(tool, input(run)), runs: 40 });
  }
  let { changeId } = await gateway.json('apply_text_edits', edit());
  const undo = async (): Promise<unknown> => ({ changeId } = await gateway.json('undo_change', { changeId }));
  await bench.compare('undo_change', { work: undo, runs: 40 });
}

async function largeFiles(bench: Bench): Promise<void> {
  const { gateway } = bench;
  const edit = (path: string) => (run: number) => gateway.call('apply_text_edits', { path, edits: [toggle(run)] });
  const patch = (path: string) => (run: number) => gateway.call('apply_patch', { patch: patchOf(path, toggle(run)) });
  const many = (count: number) => (run: number) => {
    const edits = Array.from({ length: count }, (_, n) => toggle(run, mark(n)));
    return gateway.call('apply_text_edits', { path: `marks-${count}.js`, edits });
  };
  const scaling = { target: 15, runs: 3 };
  await bench.compare('an edit in 10 MB', { work: edit('10mb.js'), floor: ['1 MB', edit('1mb.js')], ...scaling });
  await bench.compare('a patch in 10 MB', { work: patch('10mb.js'), floor: ['1 MB', patch('1mb.js')], ...scaling });
  await bench.compare('1,000 edits in a call', { work: many(MARKS), floor: ['100 edits', many(100)], ...scaling });
  const miss = { oldText: 'function createSourceFile(name, text) {\n  return undefined;', newText: '' };
  const failedEdit = await timeOf(() => gateway.fail('apply_text_edits', { path: '10mb.js', edits: [miss] }));
  bench.record('a failed edit in 10 MB', failedEdit, 'ms', 1000);
  const failedPatch = await timeOf(() => gateway.fail('apply_patch', { patch: patchOf('10mb.js', miss) }));
  bench.record('a failed patch in 10 MB', failedPatch, 'ms', 1000);
}

async function largeTrees(bench: Bench): Promise<void> {
  const { gateway, sandbox } = bench;
  for (const [path, count] of Object.entries(TREES)) {
    const time = async (tool: string, input: Record<string, unknown>): Promise<unknown> => {
      const started = performance.now();
      const { changeId } = await gateway.json(tool, input);
      bench.record(`${tool}, ${count} files`, performance.now() - started, 'ms');
      return changeId;
    };
    await time('undo_change', { changeId: await time('delete_entry', { path }) });
    await time('move_entry', { fromPath: path, toPath: `${path}-moved` });
    await time('copy_entry', { fromPath: `${path}-moved`, toPath: path });
    const cp = (): Promise<unknown> =>
      promisify(execFile)('cp', ['-a', path, `${path}-cp`], { cwd: sandbox.files.root });
    bench.record(`cp -a, ${count} files`, await timeOf(cp), 'ms');
  }
}

function patchOf(path: string, { oldText, newText }: { oldText: string; newText: string }): string {
  return `*** Begin Patch\n*** Update File: ${path}\n${oldText.replace(/^/gm, '-')}\n+${newText}\n*** End Patch`;
}
