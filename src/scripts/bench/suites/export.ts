import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { memoryAdded, memoryOf, timeOf } from '../measure';
import { copyRealTree } from '../real-tree';
import type { Suite } from '../suite';

const MIB = 1024 * 1024;

/** Exports against `zip -0`, and extraction against `unzip` and `tar`. */
export default {
  async prepare({ files }) {
    copyRealTree(files.path('small'), 2000);
    copyRealTree(files.path('large'), 20_000);
    await writeFile(files.path('big.bin'), new Array<Buffer>(1024).fill(randomBytes(MIB)));
    await files.write('a.txt', 'hi');
  },

  async run(bench) {
    const { gateway, sandbox, pid } = bench;
    const shell = (line: string): Promise<unknown> =>
      promisify(execFile)('sh', ['-c', line], { cwd: sandbox.files.root });
    const exported = (path: string): Promise<string> => gateway.call('export_archive', { paths: [path] });
    let made = 0;
    const zip = (path: string): readonly [string, () => Promise<unknown>] => [
      'zip -0',
      () => shell(`zip -0qr ../floor/${++made}.zip ${path}`),
    ];
    await sandbox.folder.write('floor/');

    /** The memory that the work takes, and how long another call waits meanwhile. */
    async function cost(name: string, work: () => Promise<unknown>): Promise<void> {
      const before = await memoryOf(pid);
      const waits: number[] = [];
      const done = new AbortController();
      const pings = (async () => {
        for (; !done.signal.aborted; await sleep(10)) waits.push(await timeOf(() => gateway.mcp.ping()));
      })();
      const added = await memoryAdded(pid, work).finally(() => done.abort());
      await pings;
      // The extension host's own memory is not the gateway's.
      if (bench.host === 'headless') bench.record(`${name}: peak memory`, before + added, 'MB', (250 * MIB) / 1e6);
      else bench.record(`${name}: memory added`, added, 'MB', (250 * MIB) / 1e6);
      bench.record(`${name}: slowest ping meanwhile`, Math.max(...waits), 'ms', 50);
    }

    await bench.compare('export_archive, 1 file', { work: () => exported('a.txt'), floor: zip('a.txt'), runs: 20 });
    await cost('export 1 GiB', () => exported('big.bin'));
    await cost('export 20,000 files', () => exported('large'));
    for (const [name, path, target, runs] of [
      ['2,000 files', 'small', 4, 5],
      ['20,000 files', 'large', 4, 3],
      ['1 GiB', 'big.bin', 1.5, 3],
    ] as const) {
      await bench.compare(`export_archive, ${name}`, { work: () => exported(path), floor: zip(path), target, runs });
    }
    await rm(sandbox.folder.path('floor'), { recursive: true });
    await sandbox.folder.write('floor/');
    await bench.compare('export_disguised_image, 2,000 files', {
      work: () => gateway.call('export_disguised_image', { paths: ['small'] }),
      floor: zip('small'),
      target: 4,
      runs: 3,
    });
    await bench.compare('start, get and fetch a job, 2,000 files, REST', {
      async work() {
        const { jobId } = (await gateway.rest('start_export_job', { format: 'archive', paths: ['small'] })).body;
        const { downloadUrl } = (await gateway.rest('get_export_job', { jobId, waitMs: 60_000 })).body;
        await (await gateway.fetch(String(downloadUrl))).arrayBuffer();
      },
      floor: zip('small'),
      runs: 3,
    });
    const { jobId } = await gateway.json('export_archive', { paths: ['small'] });
    await bench.compare('download_export_job, a page', {
      work: () => gateway.call('download_export_job', { jobId, offset: 1 }),
      runs: 50,
    });
    const running = await gateway.json('start_export_job', { format: 'archive', paths: ['big.bin'] });
    await gateway.call('get_export_job', { jobId: running.jobId, waitMs: 300 });
    const cancelMs = await timeOf(() => gateway.call('cancel_export_job', { jobId: running.jobId }));
    bench.record('cancel_export_job, 1 GiB', cancelMs, 'ms', 1000);

    await shell('zip -1qr small.zip small && zip -1qr large.zip large && tar -czf small.tgz small');
    const extracted = (path: string): Promise<string> =>
      gateway.call('extract_archive', { path, toPath: `out/${++made}` });
    const unzip = (path: string): Promise<unknown> => shell(`unzip -q ${path} -d ../floor/${++made}`);
    const untar = (path: string): Promise<unknown> => shell(`tar -xf ${path} -C "$(mktemp -d ../floor/XXXXXX)"`);
    for (const [name, path, program, floor, runs] of [
      ['ZIP of 2,000 files', 'small.zip', 'unzip', unzip, 3],
      ['tar.gz of 2,000 files', 'small.tgz', 'tar -x', untar, 3],
      ['ZIP of 20,000 files', 'large.zip', 'unzip', unzip, 1],
    ] as const) {
      const work = (): Promise<string> => extracted(path);
      await bench.compare(`extract_archive, ${name}`, { work, floor: [program, () => floor(path)], runs });
    }
    await cost('extract 20,000 files', () => extracted('large.zip'));
  },
} satisfies Suite;
