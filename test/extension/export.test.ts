import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { chmod, symlink, truncate, utimes } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { MAX_COVER_BYTES } from '../../plugins/export/picture';
import { launchBrowser } from '../../src/scripts/harness/browser';
import { Folder } from '../../src/scripts/harness/folder';
import { download, ONE_PIXEL_PNG, treeOf } from '../plugins/export/support';
import { useWindow } from '../support/editor';
import { describe, expect, test } from '../support/gateway';

/** Runs a shell line in the workspace, which must succeed with no warning. */
function run(files, line) {
  const options = { cwd: files.root, encoding: 'utf8', maxBuffer: 2 ** 26, env: { ...process.env, LC_ALL: 'C.UTF-8' } };
  const { status, stdout, stderr } = spawnSync('sh', ['-c', line], options);
  expect({ line, status, stderr, warning: /.*warning.*/i.exec(stdout)?.[0] }).toEqual({ line, status: 0, stderr: '' });
  return stdout;
}

function expectOpensEverywhere(files, name) {
  run(files, `unzip -tq ${name}`);
  expect(run(files, `7z t ${name}`)).toContain('Everything is Ok');
  expect(run(files, `python3 -m zipfile -t ${name}`)).toBe('Done testing\n');
}

async function writeProject(files) {
  await files.writeAll({
    'p/go.sh': '#!/bin/sh\n',
    'p/v2.txt': 'two',
    'p/résumé 名.txt': 'words',
    'p/empty/': '',
    [`p/${'long/'.repeat(30)}${'n'.repeat(120)}`]: '',
    'p/large.bin': Buffer.concat([randomBytes(1_000_000), Buffer.alloc(2_000_000)]),
  });
  await chmod(files.path('p/go.sh'), 0o755);
  await symlink('v2.txt', files.path('p/latest'));
  // ZIP's own times count in steps of two seconds.
  for (const name of await files.list()) await utimes(files.path(name), 1_700_000_000, 1_700_000_000);
  return treeOf(files.path('p'));
}

describe('other programs read what it writes', () => {
  for (const [tool, outputPath] of [
    ['export_archive', 'p.zip'],
    ['export_disguised_image', 'p.png'],
  ]) {
    test(`${outputPath} keeps modes, times, links, empty folders and names`, async ({ gateway, files }) => {
      const tree = await writeProject(files);
      await gateway.call(tool, { paths: ['p'], outputPath });
      expectOpensEverywhere(files, outputPath);
      run(files, `unzip -q ${outputPath} -d by-unzip && 7z x -oby-7z ${outputPath}`);
      for (const folder of ['by-unzip/p', 'by-7z/p']) expect(await treeOf(files.path(folder))).toEqual(tree);
    });
  }

  test('a disguised image shows as its cover in a browser', async ({ gateway, files, sandbox }) => {
    await files.writeAll({ 'a.txt': 'a', 'b.txt': 'b', 'dot.png': ONE_PIXEL_PNG });
    const browser = await launchBrowser();
    sandbox.defer(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 300, height: 200 } });
    await files.write('photo.jpg', await page.screenshot({ type: 'jpeg' }));

    for (const [coverPath, outputPath, size] of [
      ['dot.png', 'one.png', [1, 1]],
      ['photo.jpg', 'two.jpg', [300, 200]],
      [undefined, 'three.png', [640, 400]],
    ]) {
      await gateway.call('export_disguised_image', { paths: ['a.txt', 'b.txt'], coverPath, outputPath });
      if (coverPath) expect((await files.bytes(outputPath)).indexOf(await files.bytes(coverPath))).toBe(0);
      expectOpensEverywhere(files, outputPath);
      await page.goto(pathToFileURL(files.path(outputPath)).href);
      const decoded = (image) => image.decode().then(() => [image.naturalWidth, image.naturalHeight]);
      expect(await page.locator('img').evaluate(decoded)).toEqual(size);
    }
  });

  test('the largest cover still lets them find the ZIP', async ({ gateway, files }) => {
    const filler = Buffer.alloc(MAX_COVER_BYTES - ONE_PIXEL_PNG.length);
    filler.writeUInt32BE(filler.length - 12);
    filler.write('fiLl', 4);
    const cover = Buffer.concat([ONE_PIXEL_PNG.subarray(0, -12), filler, ONE_PIXEL_PNG.subarray(-12)]);
    await files.writeAll({ 'a.txt': 'a', 'cover.png': cover });
    await gateway.call('export_disguised_image', { paths: ['a.txt'], coverPath: 'cover.png', outputPath: 'a.png' });
    expectOpensEverywhere(files, 'a.png');
  });

  const finished = async (gateway, input) => {
    const { jobId } = await gateway.json('start_export_job', { format: 'archive', ...input });
    return gateway.json('get_export_job', { jobId, waitMs: 170_000 });
  };

  test('65,535 entries are a ZIP, and more are a tar', async ({ gateway, files }) => {
    await files.write('many/');
    const add = (from, to) => {
      for (let index = from; index < to; index++) writeFileSync(files.path(`many/${index}`), '');
    };
    add(1, 65_535);
    expect(await finished(gateway, { paths: ['many'], outputPath: 'full.zip' })).toMatchObject({ path: 'full.zip' });
    expectOpensEverywhere(files, 'full.zip');
    expect(run(files, 'unzip -Z1 full.zip | wc -l').trim()).toBe('65535');

    add(65_535, 66_001);
    expect(await finished(gateway, { paths: ['many'], outputPath: 'over.zip' })).toMatchObject({ path: 'over.tar' });
    expect(run(files, 'tar -tf over.tar | sort -u | wc -l').trim()).toBe('66001');
    expect(await gateway.fail('export_disguised_image', { paths: ['many'] })).toMatch(/^TOO_LARGE/);
  });

  test('past 4 GiB the archive is a tar', async ({ gateway, files, sandbox }) => {
    await files.writeAll({ 'huge.bin': '', 'small.txt': 'after' });
    await truncate(files.path('huge.bin'), 4_402_341_478);
    const job = await finished(gateway, { paths: ['huge.bin', 'small.txt'] });
    expect(job).toMatchObject({ fileName: 'demo.tar', mimeType: 'application/x-tar' });
    const tar = `${sandbox.stateFolder}/scratch/*/*`;
    expect(run(files, `tar -tvf ${tar}`)).toMatch(/ 4402341478 .* huge.bin\n.* small.txt\n$/);
    expect(run(files, `tar -xOf ${tar} small.txt`)).toBe('after');
  });
});

describe('it reads what other programs write', () => {
  for (const line of [
    'zip -qry a.zip p && mv a.zip archive',
    'zip -qry -fz a.zip p && mv a.zip archive',
    'zip -qry - p | cat > archive',
    'zip -qry a.zip p && cat dot.png a.zip > archive',
    'zip -qry -fz a.zip p && cat dot.png a.zip > archive',
    '7z a -snl -tzip a.zip p && mv a.zip archive',
    'tar -cf archive --format=gnu p',
    'tar -czf archive --format=posix ./p',
    'python3 -m tarfile -c a.tar.gz p && mv a.tar.gz archive',
  ]) {
    test(line, async ({ gateway, files }) => {
      const tree = await writeProject(files);
      await files.write('dot.png', ONE_PIXEL_PNG);
      run(files, line);
      await gateway.call('extract_archive', { path: 'archive', toPath: 'out' });
      expect(await treeOf(files.path('out/p'))).toEqual(tree);
    });
  }

  test('but says so when a ZIP needs a password', async ({ gateway, files }) => {
    await files.write('a.txt', 'a');
    run(files, 'zip -q -P word old.zip a.txt && 7z a -pword -mem=AES256 aes.zip a.txt');
    for (const path of ['old.zip', 'aes.zip']) {
      expect(await gateway.fail('extract_archive', { path, toPath: 'out' })).toMatch(/^UNSUPPORTED: .*encrypted/);
    }
  });
});

describe('in VS Code', () => {
  const shared = useWindow({
    async prepare({ folder }) {
      const folders = [{ path: folder.path('disk') }, { uri: `harness:${folder.path('provided')}` }];
      for (const top of ['disk', 'provided']) {
        await folder.writeAll({ [`${top}/site/a.txt`]: 'a', [`${top}/site/large.bin`]: randomBytes(3_000_000) });
      }
      await folder.write('both.code-workspace', JSON.stringify({ folders }));
      return folder.path('both.code-workspace');
    },
  });

  test.for(['disk', 'provided'])('the %s folder is exported, downloaded and extracted', async (workspaceId) => {
    const { gateway, sandbox } = shared;
    const files = new Folder(sandbox.folder.path(workspaceId));
    const job = await gateway.json('export_disguised_image', { workspaceId, paths: ['site'], outputPath: 'site.png' });
    expect((await download(gateway, job)).equals(await files.bytes('site.png'))).toBe(true);
    expectOpensEverywhere(files, 'site.png');
    await gateway.call('extract_archive', { workspaceId, path: 'site.png', toPath: 'copy' });
    run(files, 'diff -r site copy/site');
  });
});
