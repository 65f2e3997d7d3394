import { appendFile, rm, truncate, utimes } from 'node:fs/promises';
import { vi } from 'vitest';
import { Jobs } from '../../../plugins/export/jobs';
import { diskError } from '../../../src/hosts/node/disk-errors';
import { FileSystem } from '../../../src/sdk';
import { test as base, describe, expect } from '../../support/gateway';
import { download, leftInScratch, namesIn, zipOf } from './support';

const LARGE = Buffer.alloc(5 * 1024 * 1024, 1);
const person = { caller: { audience: 'person', trusted: true }, format: 'json' };

const test = base.extend({
  started: async ({ sandbox }, use) => use(await sandbox.startKernel()),
  gateway: async ({ sandbox, started }, use) => use(await sandbox.connect(started.url)),
  disk: ({ started }, use) => use(started.kernel.get(FileSystem)),
});

/** Makes something happen just before the gateway opens a file, or with `midway` after its first read. */
function onOpen(disk, name, action, { midway = false } = {}) {
  const [open, readAll] = [disk.open.bind(disk), disk.readAll.bind(disk)];
  let happened;
  const happen = () => (happened ??= action());
  disk.readAll = async (files) => {
    if (!files.some(({ resource }) => resource.endsWith(name))) return readAll(files);
    return happen().then(
      () => readAll(files),
      () => files.map(() => undefined),
    );
  };
  disk.open = async (resource) => {
    if (!resource.endsWith(name)) return open(resource);
    if (!midway) await happen();
    const file = await open(resource);
    const read = async (position, length) => {
      if (position > 0) await happen();
      return file.read(position, length);
    };
    return { ...file, read };
  };
}

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, wait: vi.fn(() => opened) };
}

test('a job reports its progress, and cancelling leaves nothing', async ({
  started,
  gateway,
  disk,
  files,
  sandbox,
}) => {
  await files.write('big.bin', LARGE);
  const held = gate();
  onOpen(disk, 'big.bin', held.wait, { midway: true });
  const { jobId } = await gateway.json('start_export_job', { format: 'archive', paths: ['.'], outputPath: 'a.zip' });
  await expect.poll(() => held.wait).toHaveBeenCalled();

  const job = await gateway.json('get_export_job', { jobId, waitMs: 1 });
  expect(job).toMatchObject({ status: 'running', stage: 'writing', currentMessage: 'demo/big.bin', size: null });
  expect(job).toMatchObject({ progress: 10, bytesDone: LARGE.length / 10, bytesTotal: LARGE.length });
  expect(await gateway.fail('download_export_job', { jobId })).toMatch(/^NOT_READY: .*10%/);

  const cancelling = gateway.json('cancel_export_job', { jobId });
  await expect.poll(() => started.kernel.get(Jobs).find(jobId, person.caller).signal.aborted).toBe(true);
  held.open();
  await cancelling;
  expect(await gateway.json('get_export_job', { jobId, waitMs: 20_000 })).toMatchObject({ status: 'cancelled' });
  expect(await gateway.fail('download_export_job', { jobId })).toMatch(/^CANCELLED/);
  expect([await leftInScratch(sandbox), await files.list()]).toEqual([[], ['big.bin']]);
});

test('jobs past the third wait their turn', async ({ gateway, disk, files }) => {
  await files.write('a.txt', 'a');
  const held = gate();
  onOpen(disk, 'a.txt', held.wait);
  const jobs = [];
  while (jobs.length < 5) jobs.push(await gateway.json('start_export_job', { format: 'archive', paths: ['a.txt'] }));
  expect(jobs.map(({ status }) => status)).toEqual(['running', 'running', 'running', 'queued', 'queued']);
  expect(await gateway.call('cancel_export_job', { jobId: jobs[3].jobId })).toContain('status=cancelled');
  held.open();
  expect(await gateway.call('get_export_job', { jobId: jobs[4].jobId, waitMs: 20_000 })).toContain('completed');
});

test('the oldest results go, with their files', async ({ started, files, sandbox, gateway }) => {
  await files.write('a.txt', 'a');
  const first = await gateway.json('export_archive', { paths: ['a.txt'] });
  for (let count = 0; count < 100; count++) await started.kernel.call('export_archive', { paths: ['a.txt'] }, person);
  expect(await gateway.fail('get_export_job', { jobId: first.jobId })).toMatch(/^NOT_FOUND/);
  await expect.poll(() => leftInScratch(sandbox)).toHaveLength(100);
});

test("an agent cannot reach a person's job", async ({ started, gateway, sandbox }) => {
  await sandbox.folder.write('diary.txt', 'private');
  const input = { paths: [sandbox.folder.path('diary.txt')] };
  const { jobId, downloadUrl } = await started.kernel.call('export_archive', input, person);
  for (const tool of ['get_export_job', 'download_export_job', 'cancel_export_job']) {
    expect(await gateway.fail(tool, { jobId })).toMatch(/^NOT_FOUND/);
  }
  expect((await gateway.fetch(downloadUrl)).status).toBe(404);
  expect(await started.kernel.call('get_export_job', { jobId }, person)).toMatchObject({ status: 'completed' });
});

describe('a file that changes during the job fails it, and leaves nothing', () => {
  const grow = (path) => appendFile(path, 'more');
  const cases = [
    ['a small one vanishes', 'small', rm, false, 'vanished'],
    ['a small one grows', 'small', grow, false, 'changed size'],
    ['a large one vanishes', LARGE, rm, false, 'vanished'],
    ['a large one grows', LARGE, grow, true, 'changed size'],
    ['a large one shrinks', LARGE, (path) => truncate(path, 10), true, 'changed size'],
    ['a large one is rewritten', LARGE, (path) => utimes(path, 1, 1), true, 'was written to'],
  ];
  for (const [title, content, change, midway, words] of cases) {
    test(title, async ({ gateway, disk, files, sandbox }) => {
      await files.writeAll({ 'a.txt': 'a', 'log.bin': content });
      onOpen(disk, 'log.bin', () => change(files.path('log.bin')), { midway });
      const text = await gateway.fail('export_archive', { paths: ['.'], outputPath: 'a.zip' });
      expect(text).toContain(`CONFLICT: demo/log.bin ${words} during the export.`);
      expect([await leftInScratch(sandbox), files.exists('a.zip')]).toEqual([[], false]);
    });
  }
});

test('a file that the system will not open is left out and named', async ({ gateway, disk, files }) => {
  await files.writeAll({ 'a.txt': 'a', 'small.key': 'k', 'large.key': LARGE });
  onOpen(disk, '.key', () => Promise.reject(diskError('EACCES', 'the key')));
  const job = await gateway.json('export_archive', { paths: ['.'] });
  expect(await namesIn(await download(gateway, job))).toEqual(['demo/', 'demo/a.txt']);
  expect(job).toMatchObject({ entryCount: 2, skippedCount: 2, bytesDone: 1, bytesTotal: 1 });
  expect(job.skipped).toContainEqual({ path: 'demo/large.key', reason: 'unreadable' });
});

describe('a full disk', () => {
  test('is seen before the work starts', async ({ gateway, disk, files }) => {
    await files.writeAll({ 'big.bin': LARGE, 'a.zip': await zipOf({ a: 'x'.repeat(600), b: 'x'.repeat(600) }) });
    disk.freeSpace = async () => 1000;
    expect(await gateway.fail('export_archive', { paths: ['big.bin'] })).toMatch(/^NO_SPACE: .* 1000 free/);
    expect(await gateway.fail('extract_archive', { path: 'a.zip', toPath: 'out' })).toMatch(/^TOO_LARGE: .*1000 bytes/);
  });

  test('leaves nothing when it comes midway', async ({ gateway, disk, files, sandbox }) => {
    await files.writeAll({ 'big.bin': LARGE, 'a.zip': await zipOf({ a: 'a', 'b/c': 'c', d: LARGE }) });
    const writeFile = disk.writeFile.bind(disk);
    disk.writeFile = async (path) => {
      await writeFile(path, Buffer.from('part'));
      throw diskError('ENOSPC', path);
    };
    expect(await gateway.fail('export_archive', { paths: ['big.bin'] })).toMatch(/^NO_SPACE/);
    expect(await gateway.fail('extract_archive', { path: 'a.zip', toPath: 'out' })).toMatch(/^NO_SPACE/);
    expect([await leftInScratch(sandbox), files.exists('out')]).toEqual([[], false]);
  });
});
