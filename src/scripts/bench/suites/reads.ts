import { closeSync, mkdirSync, openSync, readFileSync, utimesSync, writeFileSync, writeSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { GatewayClient } from '../../harness/client';
import { memoryAdded, timeOf } from '../measure';
import { startOfficialServer } from '../official-server';
import { copyRealTree } from '../real-tree';
import type { Bench, Suite } from '../suite';

const SOURCE = 'node_modules/typescript/lib/lib.dom.d.ts';
const LOG_LINE =
  '2026-01-02T03:04:05.678Z INFO  http: GET /api/orders/48213 answered 200 in 12 ms for client 10.0.3.17\n';
const ALL = { limit: 1_000_000 };

/** Listing and reading. */
export default {
  async prepare({ files }) {
    const source = readFileSync(SOURCE);
    const lock = readFileSync('package-lock.json', 'utf8');
    await files.writeAll({
      'small.ts': source.subarray(0, 2000),
      'medium.ts': source.subarray(0, 100_000),
      'large.ts': source.subarray(0, 1_000_000),
      'small.json': readFileSync('package.json'),
      'medium.json': lock,
      'large.json': `[${new Array<string>(10).fill(lock).join()}]`,
      'limit.json': `[${new Array<string>(Math.floor(64e6 / lock.length)).fill(lock).join()}]`,
    });
    const log = openSync(files.path('huge.log'), 'w');
    const block = Buffer.from(LOG_LINE.repeat(100_000));
    for (let written = 0; written < 1e9;) written += writeSync(log, block);
    closeSync(log);
    for (const count of [1000, 10_000]) copyRealTree(files.path(`tree${count}`), count);
    for (const count of [1000, 10_000, 50_000]) {
      mkdirSync(files.path(`flat${count}`));
      for (let n = 0; n < count; n++) writeFileSync(files.path(`flat${count}/photo-${n}.jpg`), '');
    }
  },

  async run(bench) {
    await reading(bench);
    await listing(bench);
  },
} satisfies Suite;

async function reading(bench: Bench): Promise<void> {
  const { gateway } = bench;
  const both = async (
    name: string,
    tool: string,
    input: Record<string, unknown>,
    runs: number,
    target?: number,
  ): Promise<void> => {
    await bench.compare(`${tool}, ${name}`, { work: () => gateway.call(tool, input), runs, target });
    await bench.compare(`${tool}, ${name}, REST`, {
      work: () => rest(gateway, tool, input),
      runs: Math.ceil(runs / 3),
    });
  };
  await both('2 kB', 'read_text_file', { path: 'small.ts' }, 300, 1.6);
  await both('100 kB', 'read_text_file', { path: 'medium.ts' }, 30);
  await both('1 MB', 'read_text_file', { path: 'large.ts' }, 30);
  await both('first 100 lines of 1 GB', 'read_text_file', { path: 'huge.log', limit: 100 }, 150, 2);
  await both('last 100 lines of 1 GB', 'read_text_file', { path: 'huge.log', offset: -100 }, 150, 2);
  const deep = (): Promise<string> =>
    gateway.call('read_text_file', { path: 'huge.log', offset: 9_000_000, limit: 100 });
  bench.record('read_text_file, line 9,000,000 of 1 GB, memory', await memoryAdded(bench.pid, deep), 'MB', 64);
  for (const count of [2, 20]) {
    await both(`${count} files`, 'read_files', { paths: new Array<string>(count).fill('small.ts') }, 30);
  }
  await both('package.json', 'read_json_file', { path: 'small.json', query: 'scripts' }, 30);
  await both('lock file', 'read_json_file', { path: 'medium.json', query: 'name' }, 9);
  await both('10 lock files', 'read_json_file', { path: 'large.json', query: '[9].name' }, 3);
  await longestWait(bench, 'read_json_file, 64 MB', () => gateway.call('read_json_file', { path: 'limit.json' }));
  await both('100 kB', 'read_binary_file', { path: 'medium.ts' }, 30);
  await both('1 MB', 'read_binary_file', { path: 'large.ts' }, 30);
}

async function listing(bench: Bench): Promise<void> {
  const { gateway, sandbox } = bench;
  const official = await startOfficialServer(sandbox);
  // A folder that has just changed is never answered from memory.
  const touch = (path: string): void => utimesSync(sandbox.files.path(path), new Date(), new Date());
  for (const count of [1000, 10_000]) {
    for (const [tool, theirs, path, input] of [
      ['list_directory', 'list_directory_with_sizes', `flat${count}`, ALL],
      ['directory_tree', 'directory_tree', `tree${count}`, { ...ALL, maxDepth: 100 }],
    ] as const) {
      await bench.compare(`${tool}, all of ${count} files, REST`, {
        work: () => (touch(path), rest(gateway, tool, { path, ...input })),
        floor: ['official server', () => official(theirs, { path: sandbox.files.path(path) })],
        target: 0.5,
        runs: 3,
      });
      await bench.compare(`${tool}, first page of ${count} files`, {
        work: () => (touch(path), gateway.call(tool, { path })),
        runs: 10,
      });
    }
  }
  const path = 'flat50000';
  await longestWait(
    bench,
    'list_directory, all of 50000 files, REST',
    () => rest(gateway, 'list_directory', { path, ...ALL }),
    1000,
  );
  await bench.compare('list_directory, polling 50000 files, REST', {
    work: () => rest(gateway, 'list_directory', { path, limit: 1 }),
    runs: 30,
  });
}

/** Records how long the work takes, and the longest that a `ping` waits meanwhile. */
async function longestWait(bench: Bench, name: string, work: () => Promise<unknown>, target?: number): Promise<void> {
  bench.record(name, await timeOf(work), 'ms', target);
  const state = { done: false };
  const again = work().finally(() => (state.done = true));
  let longest = 0;
  while (!state.done) {
    longest = Math.max(longest, await timeOf(() => bench.gateway.mcp.ping()));
    await setTimeout(10);
  }
  await again;
  bench.record(`${name}, slowest ping meanwhile`, longest, 'ms', 50);
}

async function rest(gateway: GatewayClient, tool: string, input: Record<string, unknown>): Promise<void> {
  const { status, body } = await gateway.rest(tool, input);
  if (status !== 200) throw new Error(`${tool} failed: ${JSON.stringify(body)}`);
}
