import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { EditorWindow } from '../../harness/editor-window';
import { medians, memoryAdded, percentile, timeOf } from '../measure';
import type { Bench, Suite } from '../suite';

type BareSpawn = (command: string) => Promise<unknown>;

const compatibility = { mode: 'compatibility', timeoutMs: 0, waitMs: 280_000 };

export default {
  async run(bench) {
    const bareSpawn = startSpawner(bench);
    await smallCommands(bench, bareSpawn);
    await reading(bench, bareSpawn);
    await flood(bench, '1 GB of output', `yes ${'x'.repeat(79)} | head -c 1000000000`, 'compatibility');
    if (!bench.window) return;
    await realTerminal(bench, bench.window);
    await flood(bench, '10 MB in a real terminal', `yes ${'x'.repeat(79)} | head -c 10000000`, 'auto');
  },
} satisfies Suite;

/** Spawns from a process of its own. This one holds a browser driver, which makes its forks slow and the floor high. */
function startSpawner({ sandbox }: Bench): BareSpawn {
  const source = `process.on('message', (command) => require('node:child_process')
    .spawn(process.env.SHELL ?? '/bin/sh', ['-c', command], { stdio: ['ignore', 'pipe', 'pipe'] })
    .on('close', () => process.send('done')).stdout.resume())`;
  const spawner = spawn(process.execPath, ['-e', source], { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  sandbox.defer(() => spawner.kill());
  return (command) => {
    spawner.send(command);
    return once(spawner, 'message');
  };
}

async function smallCommands(bench: Bench, bareSpawn: BareSpawn): Promise<void> {
  const { gateway } = bench;
  const input = { command: 'echo hi', ...compatibility };
  const [mcp = 0, rest = 0, bare = 0, ping = 0] = await medians(
    [
      () => gateway.call('terminal_execute', input),
      () => gateway.rest('terminal_execute', input),
      () => bareSpawn(input.command),
      () => gateway.mcp.ping(),
    ],
    100,
  );
  bench.record('echo hi, beyond a bare spawn and a ping', mcp - bare - ping, 'ms', 2);
  bench.record('echo hi, REST, beyond a bare spawn and a ping', rest - bare - ping, 'ms', 2);

  const start = async (command: string): Promise<{ executionId: unknown }> => ({
    executionId: (await gateway.json('start_terminal_execution', { command, mode: 'compatibility' })).executionId,
  });
  await bench.compare('start_terminal_execution, then send_terminal_input', {
    work: async () => gateway.call('send_terminal_input', { ...(await start('read a; echo $a')), text: 'hi' }),
    floor: ['a bare spawn', () => bareSpawn('echo hi')],
    runs: 20,
  });
  await bench.compare('start_terminal_execution, then cancel_terminal_execution', {
    work: async () => {
      const execution = await start('echo up; sleep 60');
      await gateway.call('get_terminal_execution_output', { ...execution, waitFor: 'up' });
      await gateway.call('cancel_terminal_execution', execution);
    },
    floor: ['a bare spawn', () => bareSpawn('echo hi')],
    runs: 20,
  });
  await bench.compare('new_terminal_tab, then close_terminal_tab', {
    work: async () => gateway.call('close_terminal_tab', { tabId: (await gateway.json('new_terminal_tab')).tabId }),
    runs: 8,
  });
}

async function reading(bench: Bench, bareSpawn: BareSpawn): Promise<void> {
  const { gateway } = bench;
  for (const lines of [50_000, 500_000]) {
    const command = `seq ${lines}`;
    await bench.compare(`terminal_execute, ${lines} lines`, {
      work: () => gateway.call('terminal_execute', { command, ...compatibility }),
      floor: ['a bare spawn', () => bareSpawn(command)],
      runs: 8,
    });
    const { executionId, tabId } = await gateway.json('terminal_execute', { command, ...compatibility });
    const calls = {
      get_terminal_execution_output: { executionId, offset: lines / 2, limit: 100 },
      show_terminal_tab_content: { tabId, offset: -100 },
      get_terminal_execution: { executionId },
      list_terminal_tabs: {},
    };
    for (const [name, input] of Object.entries(calls)) {
      await bench.compare(`${name}, ${lines} lines`, { work: () => gateway.call(name, input), runs: 40 });
      await bench.compare(`${name}, ${lines} lines, REST`, { work: () => gateway.rest(name, input), runs: 40 });
    }
  }
}

async function flood(bench: Bench, name: string, command: string, mode: string): Promise<void> {
  const { gateway } = bench;
  const pings: number[] = [];
  let elapsed = 0;
  const added = await memoryAdded(bench.pid, async () => {
    const done = timeOf(() => gateway.call('terminal_execute', { command, ...compatibility, mode }));
    while (!(elapsed = await Promise.race([done, sleep(10, 0)]))) pings.push(await timeOf(() => gateway.mcp.ping()));
  });
  bench.record(`${name}: time`, elapsed / 1000, 's');
  bench.record(`${name}: memory added`, added, 'MB', 100);
  bench.record(`${name}: 99th percentile of pings meanwhile`, percentile(pings, 0.99), 'ms', 50);
}

async function realTerminal(bench: Bench, window: EditorWindow): Promise<void> {
  await window.evaluate(async (vscode) => {
    const terminal = vscode.window.createTerminal('bare');
    terminal.show(true);
    while (!terminal.shellIntegration) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  const bare = (): Promise<void> =>
    window.evaluate(
      (vscode) =>
        new Promise<void>((resolve) => {
          const terminal = vscode.window.terminals.find(({ name }) => name === 'bare');
          const subscription = vscode.window.onDidEndTerminalShellExecution((event) => {
            if (event.terminal !== terminal) return;
            subscription.dispose();
            resolve();
          });
          terminal?.shellIntegration?.executeCommand('echo hi');
        }),
    );
  // One after the other: only the terminal in front is drawn, so they cannot take turns.
  const [floor = 0] = await medians([bare], 40);
  const [ours = 0] = await medians([() => bench.gateway.call('terminal_execute', { command: 'echo hi' })], 40);
  bench.record('echo hi in a real terminal', ours, 'ms');
  bench.record('echo hi in a real terminal, against a bare executeCommand', ours / floor, '×', 1.5);
}
