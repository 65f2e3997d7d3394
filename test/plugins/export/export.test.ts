import { execFileSync } from 'node:child_process';
import { symlink, truncate } from 'node:fs/promises';
import { describe, expect, test } from '../../support/gateway';
import { download, leftInScratch, namesIn } from './support';

describe('export_archive', () => {
  test('names entries from the common parent, once each', async ({ gateway, files }) => {
    await files.writeAll({ 'src/a/one.ts': '1', 'src/b/two.ts': '2', 'src/b/empty/': '', 'src/c.ts': '3' });
    const job = await gateway.json('export_archive', { paths: ['src/a/one.ts', 'src/b', 'src/b/two.ts', 'src/b/'] });
    expect(job).toMatchObject({ fileName: 'src.zip', mimeType: 'application/zip', entryCount: 4, progress: 100 });
    const bytes = await download(gateway, job);
    expect(await namesIn(bytes)).toEqual(['a/one.ts', 'b/', 'b/empty/', 'b/two.ts']);
    expect([job.size, job.contentBase64]).toEqual([bytes.length, bytes.toString('base64')]);
  });

  test('gives a model a name, a size and a link, and no bytes', async ({ gateway, files }) => {
    await files.write('a.txt', 'x'.repeat(5000));
    const text = await gateway.call('export_archive', { paths: ['a.txt'] });
    expect(text).toMatch(/^a\.txt\.zip: 1 entry, \d+ bytes\.\n.*\n\[jobId=\S+ status=completed downloadUrl=\/api\S+]$/);
  });

  test('leaves the bytes out of JSON past 8 MiB, and serves ranges of them', async ({ gateway, files }) => {
    await files.write('big.bin', Buffer.alloc(9 * 1024 * 1024, 1));
    const job = await gateway.json('export_archive', { paths: ['big.bin'] });
    expect(job).not.toHaveProperty('contentBase64');
    const response = await gateway.fetch(job.downloadUrl, { headers: { Range: 'bytes=0-1' } });
    expect(response.headers.get('content-disposition')).toBe('attachment; filename="big.bin.zip"');
    expect([response.status, await response.text()]).toEqual([206, 'PK']);
  });

  test('counts denied entries without naming them, and names special ones', async ({ sandbox, files }) => {
    await files.writeAll({ 'app/a.txt': 'a', 'app/.env': 'KEY=1', 'app/secrets/key': 'k' });
    execFileSync('mkfifo', [files.path('app/pipe')]);
    const gateway = await sandbox.start({ settings: { deny: ['.env', 'secrets'] } });
    const job = await gateway.json('export_archive', { paths: ['app'] });
    expect(await namesIn(await download(gateway, job))).toEqual(['app/', 'app/a.txt']);
    expect(job).toMatchObject({ skippedCount: 3, skipped: [{ path: 'app/pipe', reason: 'special' }] });
    expect(await gateway.call('get_export_job', { jobId: job.jobId })).toContain('Left out 3 entries');
    expect(await gateway.fail('export_archive', { paths: ['app/.env'] })).toMatch(/^DENIED/);
    expect(await gateway.fail('export_archive', { paths: ['app/pipe'] })).toMatch(/^INVALID_INPUT: Nothing/);
  });

  test('stores a link to a folder outside as a link', async ({ gateway, sandbox, files }) => {
    await sandbox.folder.write('outside/private.txt', 'private words');
    await symlink(sandbox.folder.path('outside'), files.path('out'));
    for (const paths of [['out'], ['.']]) {
      const bytes = await download(gateway, await gateway.json('export_archive', { paths }));
      expect([bytes.includes('outside'), bytes.includes('private')]).toEqual([true, false]);
    }
  });

  test('refuses an empty selection and a missing path', async ({ gateway }) => {
    expect(await gateway.fail('export_archive', { paths: [] })).toMatch(/^INVALID_INPUT: .*at least one/);
    expect(await gateway.fail('export_archive', { paths: ['gone'] })).toMatch(/^NOT_FOUND: .*gone/);
  });

  test('refuses a picture past 4 GiB before it writes anything', async ({ gateway, sandbox, files }) => {
    await files.write('huge.bin');
    await truncate(files.path('huge.bin'), 2 ** 32 - 1000);
    expect(await gateway.fail('export_disguised_image', { paths: ['huge.bin'] })).toMatch(/^TOO_LARGE: .*4 GiB/);
    expect(await leftInScratch(sandbox)).toEqual([]);
  });
});

describe('outputPath', () => {
  test('saves an archive that does not hold itself, as a change to undo', async ({ gateway, files }) => {
    await files.write('a.txt', 'a');
    const job = await gateway.json('export_archive', { paths: ['.'], outputPath: 'all.zip' });
    expect(await files.bytes('all.zip')).toEqual(await download(gateway, job));
    expect(await namesIn(await files.bytes('all.zip'))).toEqual(['demo/', 'demo/a.txt']);
    await gateway.call('undo_change', { changeId: job.changeId });
    expect(await files.list()).toEqual(['a.txt']);
  });

  test('may not name a ZIP as another kind of archive', async ({ gateway, files }) => {
    await files.write('a.txt', 'a');
    const input = { paths: ['a.txt'], outputPath: 'a.tar.gz' };
    expect(await gateway.fail('export_archive', input)).toMatch(/^INVALID_INPUT: .*End outputPath in \.zip/);
    expect(await files.list()).toEqual(['a.txt']);
  });

  test('is refused in read-only mode, while exporting is not', async ({ sandbox, files }) => {
    await files.write('a.txt', 'a');
    const gateway = await sandbox.start({ settings: { readOnly: true } });
    const input = { paths: ['a.txt'], outputPath: 'a.zip' };
    expect(await gateway.fail('export_archive', input)).toMatch(/^DENIED: .*read-only/);
    expect(await gateway.fail('start_export_job', { ...input, format: 'disguised-image' })).toMatch(/^DENIED/);
    expect(await gateway.call('export_archive', { paths: ['a.txt'] })).toContain('completed');
    expect(await files.list()).toEqual(['a.txt']);
  });
});

test('pages of base64 join into the whole export', async ({ gateway, files }) => {
  await files.write('a.bin', Buffer.from(Array.from({ length: 50_000 }, (_, index) => index * 7)));
  const job = await gateway.json('export_archive', { paths: ['a.bin'] });
  expect((await gateway.call('download_export_job', { jobId: job.jobId })).length).toBeLessThan(300);
  let joined = '';
  for (let offset = 1; offset;) {
    const text = await gateway.call('download_export_job', { jobId: job.jobId, offset });
    joined += text.split('\n')[0];
    offset = Number(/nextOffset=(\d+)/.exec(text)?.[1]);
  }
  expect(joined).toBe(job.contentBase64);
});
