import { ok } from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { messageOf } from '../../../ports/errors';
import type { EditorWindow } from '../../harness/editor-window';
import { Folder } from '../../harness/folder';
import { ERRANDS, project, type Visitor } from '../soak/errands';
import type { Bench, Suite } from '../suite';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 10);
const WORKSPACES = ['demo', 'second'] as const;
const NAMES = Array.from('ABCDEFGHIJKLMNOP');
const workspaceOf = (index: number): string => WORKSPACES[index % 2] ?? '';

interface Seen {
  /** How often each tool was called. */
  readonly calls: Map<string, number>;
  readonly exports: Set<string>;
}

/** 16 clients mix every tool across two real windows, with cancels and dropped connections. Needs Linux's /proc. */
export default {
  hosts: ['vscode'],
  onRequest: true,
  async prepare({ folder }) {
    for (const [index, name] of NAMES.entries()) {
      const workspace = workspaceOf(index);
      await new Folder(folder.path(workspace)).writeAll({
        'who.txt': workspace,
        'shared.txt': 'END\n',
        ...project(name),
      });
    }
  },
  async run(bench) {
    const { sandbox, editor, window } = bench;
    ok(editor && window);
    const windows = [window, await editor.open(sandbox.folder.path('second'))];
    const seen: Seen = { calls: new Map(), exports: new Set() };
    const { calls } = seen;
    const visitors = await Promise.all(NAMES.map((name, index) => visitorOf(bench, name, workspaceOf(index), seen)));
    const faults: string[] = [];
    const mix = async (minutes: number): Promise<Record<string, number>> => {
      const end = Date.now() + minutes * 60_000;
      await Promise.all(visitors.map((visitor, index) => wander(visitor, index, end, faults)));
      return levelsAtRest(bench, windows, seen.exports);
    };
    // The first minute loads what is loaded once: language servers, libraries, compiled code.
    const before = await mix(Math.min(1, MINUTES));
    const after = await mix(MINUTES);

    for (const fault of faults.slice(0, 10)) console.log(fault.slice(0, 600));
    bench.record(
      `calls in ${MINUTES} minutes and the warm-up, of ${calls.size} tools`,
      [...calls.values()].reduce((a, b) => a + b),
      'calls',
    );
    bench.record('wrong answers and failures', faults.length, 'calls', 0);
    const texts = await Promise.all(WORKSPACES.map((name) => sandbox.folder.read(`${name}/shared.txt`)));
    const added = visitors.reduce((sum, visitor) => sum + visitor.added, 0);
    const kept = new Set(
      texts
        .join('')
        .split('\n')
        .filter((line) => line.includes('-')),
    ).size;
    bench.record(`lost edits, of ${added} to shared files`, added - kept, 'edits', 0);
    for (const [name, level] of Object.entries(before)) {
      bench.record(
        `${name}: growth from ${Math.round(level)}`,
        (after[name] ?? Number.NaN) - level,
        '',
        Math.ceil(level / 10),
      );
    }
  },
} satisfies Suite;

async function visitorOf(bench: Bench, name: string, workspace: string, { calls, exports }: Seen): Promise<Visitor> {
  const gateway = await bench.sandbox.connect(`${bench.gateway.url}?workspace=${workspace}`);
  const call: Visitor['call'] = async (tool, input, expected = '') => {
    calls.set(tool, (calls.get(tool) ?? 0) + 1);
    const text = await gateway.call(tool, input);
    ok(
      typeof expected === 'string' ? text.includes(expected) : expected.test(text),
      `${tool} lacks ${String(expected)}: ${text}`,
    );
    for (const [jobId] of text.matchAll(/(?<=jobId=)[\w-]+/g)) exports.add(jobId);
    const footer = text.slice(text.lastIndexOf('['));
    return Object.fromEntries([...footer.matchAll(/(\w+)=([^\s\]]+)/g)].map(([, key = '', value]) => [key, value]));
  };
  return { gateway, name, workspace, added: 0, call };
}

async function wander(visitor: Visitor, seed: number, end: number, faults: string[]): Promise<void> {
  for (let state = seed + 1, round = 0; Date.now() < end; round++) {
    state = (state * 48271) % 2147483647;
    await ERRANDS[state % ERRANDS.length]?.(visitor, `${visitor.name}-${end}-${round}`).catch((error: unknown) =>
      faults.push(messageOf(error)),
    );
  }
}

/** What both windows hold once their terminals are closed and their garbage is collected. */
async function levelsAtRest(
  { gateway, editor }: Bench,
  windows: readonly EditorWindow[],
  exports: ReadonlySet<string>,
): Promise<Record<string, number>> {
  const { tabs } = (await gateway.json('list_terminal_tabs')) as { tabs: { tabId: string }[] };
  for (const { tabId } of tabs) await gateway.call('close_terminal_tab', { tabId });
  await sleep(10_000);
  const held = await Promise.all(
    windows.map((window) =>
      window.evaluate(() => {
        process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
        (process.getBuiltinModule('node:vm').runInNewContext('gc') as () => void)();
        const { heapUsed, external } = process.memoryUsage();
        return {
          memory: (heapUsed + external) / 1e6,
          handles: process.getBuiltinModule('node:fs').readdirSync('/proc/self/fd').length,
        };
      }),
    ),
  );
  // Orphans are counted too: whatever the editor started has its home folder in its environment.
  const script = 'grep -slzx "HOME=$0" /proc/[0-9]*/environ; true';
  const { stdout } = await promisify(execFile)('sh', ['-c', script, editor?.folder.path('home') ?? '']);
  // Not the pipes: each window keeps a small stock of those.
  const entries = await readdir(editor?.folder.path('state/scratch') ?? '', { recursive: true, withFileTypes: true });
  const scratch = entries.filter((entry) => !entry.isFIFO());
  let offered = 0;
  for (const jobId of exports) offered += Number((await gateway.fetch(`/api/exports/${jobId}`, { method: 'HEAD' })).ok);
  return {
    'memory in use, MB': held.reduce((sum, { memory }) => sum + memory, 0),
    'open handles': held.reduce((sum, { handles }) => sum + handles, 0),
    processes: stdout.split('\n').length - 1,
    'scratch files, beyond the exports that are still on offer': scratch.length - offered,
  };
}
