import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { RealEditor } from '../../harness/editor';
import type { EditorWindow } from '../../harness/editor-window';
import { serve } from '../../harness/serve';
import { memoryOf, percentile, timeOf } from '../measure';
import type { Bench, Suite } from '../suite';
import { tokensIn } from '../tokens';

const STARTS = 9;
const WINDOWS = 3;
/** Long enough for V8 to give back what the start needed. */
const SETTLE_MS = 35_000;
const IDLE_MS = 10_000;

/** What the gateway costs by being there: its tool list, its start, and an idle window. */
export default { run: (bench) => (bench.host === 'headless' ? headless(bench) : inEditor(bench)) } satisfies Suite;

async function headless(bench: Bench): Promise<void> {
  const { sandbox } = bench;
  for (const [set, target] of [
    ['all', 10_000],
    ['core', 4500],
  ] as const) {
    const { tools } = await (await sandbox.connect(`${bench.gateway.url}?tools=${set}`)).mcp.listTools();
    bench.record(`tool list, ${set} (${tools.length} tools)`, await tokensIn(JSON.stringify(tools)), 'tokens', target);
  }
  const extra: number[] = [];
  for (let run = 0; run < STARTS; run++) {
    const bare = await timeOf(() => promisify(execFile)(process.execPath, ['-e', '']));
    const started = performance.now();
    const served = await serve(sandbox.stateFolder, [sandbox.files.root]);
    extra.push(performance.now() - started - bare);
    await served.stop();
  }
  bench.record('ready, beyond a bare node', percentile(extra, 0.5), 'ms', 300);
}

async function inEditor(bench: Bench): Promise<void> {
  await bench.window?.close();
  const [own, bare] = [await RealEditor.start(), await RealEditor.start({ install: false })];
  bench.sandbox.defer(() => Promise.all([own.stop(), bare.stop()]));
  const rounds: { activation: number; memory: number; cpu: number }[] = [];
  for (let round = 0; round < WINDOWS; round++) {
    const windows = [await own.open(bench.sandbox.files.root), await bare.open(bench.sandbox.files.root)] as const;
    await sleep(SETTLE_MS);
    const [withIt, without] = await Promise.all([idleCost(windows[0]), idleCost(windows[1])]);
    rounds.push({
      activation: await activationTime(windows[0]),
      memory: withIt.memory - without.memory,
      cpu: withIt.cpu - without.cpu,
    });
    await Promise.all(windows.map((window) => window.close()));
  }
  const median = (key: keyof (typeof rounds)[0]): number =>
    percentile(
      rounds.map((round) => round[key]),
      0.5,
    );
  bench.record('activation, as VS Code reports it', median('activation'), 'ms', 100);
  bench.record('idle: memory added to the extension host', median('memory'), 'MB', 30);
  bench.record('idle: processor time added', median('cpu'), '% of a core', 0.5);
}

async function idleCost(window: EditorWindow): Promise<{ memory: number; cpu: number }> {
  const microseconds = (): Promise<number> =>
    window.evaluate(() => process.cpuUsage().user + process.cpuUsage().system);
  const before = await microseconds();
  await sleep(IDLE_MS);
  return { cpu: ((await microseconds()) - before) / (IDLE_MS * 10), memory: await memoryOf(window.pid) };
}

async function activationTime(window: EditorWindow): Promise<number> {
  await window.command('workbench.action.showRuntimeExtensions');
  const row = window.page.locator('.runtime-extensions-editor .extension', { hasText: 'Workspace Gateway' });
  return Number(/(\d+)ms/.exec(await row.locator('.activation-time').innerText())?.[1]);
}
