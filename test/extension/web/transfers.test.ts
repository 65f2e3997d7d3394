import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile, stat, truncate } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import JSZip from 'jszip';
import { Folder } from '../../../src/scripts/harness/folder';
import { expect, PIXEL, test } from './web';

const MB = 1024 * 1024;

/** A relay to the gateway that stops passing on an upload after 1 MB, until `drop` cuts that connection. */
function unsteadyLink(sandbox) {
  const link = { drop: undefined };
  let stalls = true;
  link.via = async (webUrl) => {
    const url = new URL(webUrl);
    const port = Number(url.port);
    const relay = createServer((browser) => {
      const gateway = connect(port, '127.0.0.1');
      const end = () => [browser, gateway].forEach((socket) => socket.destroy());
      for (const socket of [browser, gateway]) socket.on('error', end).on('close', end);
      sandbox.defer(end);
      let passed = 0;
      gateway.pipe(browser);
      browser.on('data', (chunk) => {
        if (stalls && passed > MB) {
          stalls = false;
          link.drop = end;
          return browser.pause();
        }
        passed += chunk.length;

        gateway.write(chunk);
      });
    }).listen(0, '127.0.0.1');
    await once(relay, 'listening');
    sandbox.defer(() => void relay.close());
    url.port = relay.address().port;
    return url.href;
  };
  return link;
}

async function largestFileIn(root) {
  const folder = new Folder(root);
  return Math.max(
    ...(await Promise.all((await folder.list()).map(async (name) => (await stat(folder.path(name))).size))),
  );
}

test.for([
  ['a new name', {}],
  ['an existing file', { 'big.bin': 'old' }],
])(
  'an upload to %s is unseen until whole, and resumes after a dropped connection',
  async ([, before], { start, sandbox, files }) => {
    const link = unsteadyLink(sandbox);
    const bytes = randomBytes(10 * MB);
    await sandbox.folder.write('big.bin', bytes);
    const ui = await start(before, { via: link.via });
    await ui.upload(sandbox.folder.path('big.bin'));
    if (before['big.bin']) await ui.answer('Replace');
    await expect.poll(() => link.drop).toBeDefined();
    await expect
      .poll(() => ui.page.getByRole('dialog', { name: 'Uploading' }).textContent())
      .toMatch(/\d+%big\.bin.* \/ 10 MB · .*B\/sCancel/);
    expect(await files.list()).toEqual(Object.keys(before));
    if (before['big.bin']) expect(await files.read('big.bin')).toBe('old');

    const offsets = [];
    ui.page.on('request', (sent) => sent.method() === 'PATCH' && offsets.push(Number(sent.headers()['upload-offset'])));
    await expect.poll(() => largestFileIn(sandbox.stateFolder)).toBeGreaterThan(MB / 2);
    link.drop();
    await ui.sees('Uploaded “big.bin”');
    expect((await files.bytes('big.bin')).equals(bytes)).toBe(true);
    expect(offsets.at(-1)).toBeGreaterThan(MB / 2);
  },
);

test('a cancelled upload leaves nothing', async ({ start, sandbox, files }) => {
  const link = unsteadyLink(sandbox);
  await sandbox.folder.write('big.bin', Buffer.alloc(10 * MB));
  const ui = await start({}, { via: link.via });
  await ui.upload(sandbox.folder.path('big.bin'));
  await expect.poll(() => link.drop).toBeDefined();
  const ended = ui.page.waitForResponse((response) => response.request().method() === 'DELETE');
  await ui.answer('Cancel');
  expect((await ended).status()).toBe(204);
  await ui.page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await files.list()).toEqual([]);
});

test('a dropped folder arrives whole: 230 files, and an empty folder', async ({ start, sandbox, files }) => {
  const names = Array.from({ length: 230 }, (_, index) => `many/${index}.txt`);
  await sandbox.folder.writeAll({
    ...Object.fromEntries(names.map((name) => [name, name])),
    'few/a.txt': '',
    'few/later/': '',
  });
  const ui = await start({ 'inbox/': '' });
  await ui.drop([sandbox.folder.path('few')], ui.entry('inbox'));
  await ui.sees('Uploaded 2 items to inbox');
  expect(await files.list()).toEqual(['inbox', 'inbox/few', 'inbox/few/a.txt', 'inbox/few/later']);

  await ui.drop([sandbox.folder.path('many')], ui.page.getByRole('banner'));
  await ui.page.getByText('Uploaded 230 items to demo').waitFor({ timeout: 120_000 });
  expect(await Promise.all(names.map((name) => files.read(name)))).toEqual(names);
});

test('uploads a folder by button and undoes it, and asks where when no folder is open', async ({
  start,
  sandbox,
  files,
}) => {
  await sandbox.folder.writeAll({ 'pack/a.txt': 'A', 'pack/sub/b.txt': 'B', 'pack/sub/c.txt': 'C' });
  const ui = await start({ 'inbox/': '' });
  await ui.upload(sandbox.folder.path('pack'), 'Upload a folder…');
  await ui.sees('Uploaded 3 items');
  expect(await files.read('pack/sub/b.txt')).toBe('B');
  await ui.button('Undo').click();
  await ui.sees('Undone');
  expect(await files.list()).toEqual(['inbox']);

  await ui.page.evaluate(() => (location.hash = '/'));
  await ui.sees('No folder is open');
  await ui.drop([sandbox.folder.path('pack/a.txt')], ui.page.getByRole('main'));
  for (const name of ['demo', 'inbox']) await ui.page.getByRole('dialog').getByRole('treeitem', { name }).click();
  await ui.answer('Upload here');
  await expect.poll(ui.names).toEqual(['a.txt']);
  expect(await files.read('inbox/a.txt')).toBe('A');
});

test('downloads a file under its exact name, and several one by one', async ({ start }) => {
  const others = Array.from({ length: 11 }, (_, index) => `${index}.txt`);
  const ui = await start({ '季度 résumé.txt': 'figures', ...Object.fromEntries(others.map((name) => [name, name])) });
  const download = await ui.download(() => ui.menu('季度 résumé.txt', 'Download'));
  expect([download.suggestedFilename(), await readFile(await download.path(), 'utf8')]).toEqual([
    '季度 résumé.txt',
    'figures',
  ]);
  const header = await ui.page.evaluate(
    async (url) => (await fetch(url)).headers.get('Content-Disposition'),
    download.url(),
  );
  expect(header).toMatch(/filename="[ -~]+"; filename\*=UTF-8''%E5%AD%A3/);

  const saved = [];
  ui.page.on('download', (one) => saved.push(one.suggestedFilename()));
  await ui.press('Control+a', 'Alt+s');
  await expect.poll(() => saved.toSorted()).toEqual([...others, '季度 résumé.txt'].sort());
});

test('exports an archive and a disguised image with the chosen cover, and extracts it', async ({ start, files }) => {
  const ui = await start({ 'src/a.txt': 'A' });
  const archive = await ui.download(() => ui.menu('src', 'Download as an archive'));
  const zip = await JSZip.loadAsync(await readFile(await archive.path()));
  expect(await zip.file('src/a.txt').async('string')).toBe('A');

  await ui.button('Settings').click();
  await ui.answer('Tide');
  await ui.page.getByAltText('Preview of the cover Tide').waitFor();
  await ui.page.locator('input[type=file]').setInputFiles({ name: 'mine.png', mimeType: 'image/png', buffer: PIXEL });
  await expect
    .poll(() => ui.page.getByAltText('Preview of the cover Custom').evaluate((image) => image.naturalWidth))
    .toBe(1);
  await ui.answer('Close');
  const image = await ui.download(() => ui.menu('src', 'Download as a disguised image'));
  await image.saveAs(files.path('src.png'));
  expect((await files.bytes('src.png')).subarray(0, 33)).toEqual(PIXEL.subarray(0, 33));

  await ui.menu('src.png', 'Extract');
  await ui.sees('Extracted “src.png”');
  expect(await files.read('src (2)/src/a.txt')).toBe('A');
});

test('an export shows its progress, and can be cancelled', async ({ start, files }) => {
  const ui = await start({ 'disk.txt': '' });
  await truncate(files.path('disk.txt'), 3000 * MB);
  await ui.menu('disk.txt', 'Download as an archive');
  await expect.poll(() => ui.page.getByRole('dialog').textContent()).toMatch(/\d+%.*disk\.txt.* \/ 2\.9 GB · .*B\/s/);
  const cancelled = ui.page.waitForResponse(/cancel_export_job/);
  await ui.answer('Cancel');
  expect(await (await cancelled).json()).toMatchObject({ status: 'cancelled' });
});
