import { randomBytes } from 'node:crypto';
import { request } from 'node:http';
import { Upload } from 'tus-js-client';
import { expect, test } from '../../support/gateway';

const TUS = { 'Tus-Resumable': '1.0.0' };
const CHUNK = { ...TUS, 'Content-Type': 'application/offset+octet-stream' };
const MB = 1024 * 1024;

async function create(gateway, size, metadata) {
  const pairs = Object.entries(metadata).map(([key, value]) => `${key} ${Buffer.from(value).toString('base64')}`);
  const headers = { ...TUS, 'Upload-Length': String(size), 'Upload-Metadata': pairs.join(',') };
  const response = await gateway.fetch('/api/uploads', { method: 'POST', headers });
  return { response, url: new URL(response.headers.get('Location') ?? '', response.url).href };
}

const offsetOf = async (url) =>
  Number((await fetch(url, { method: 'HEAD', headers: TUS })).headers.get('Upload-Offset'));
const send = (url, offset, body) =>
  fetch(url, { method: 'PATCH', headers: { ...CHUNK, 'Upload-Offset': String(offset) }, body });

test('a tus client uploads a file in chunks, into new folders', async ({ gateway, files }) => {
  const content = randomBytes(3 * MB);
  await new Promise((onSuccess, onError) => {
    const endpoint = new URL('/api/uploads', gateway.url).href;
    const metadata = { path: '季度/résumé.bin', filename: 'ignored' };
    new Upload(content, { endpoint, metadata, chunkSize: MB, onSuccess, onError }).start();
  });
  expect((await files.bytes('季度/résumé.bin')).equals(content)).toBe(true);
});

for (const name of ['new.bin', 'old.bin']) {
  test(`a dropped upload to ${name} shows nothing, and resumes`, async ({ gateway, files }) => {
    await files.write('old.bin', 'old');
    const content = randomBytes(10 * MB);
    const { url } = await create(gateway, content.length, { path: name, overwrite: 'true' });
    const headers = { ...CHUNK, 'Upload-Offset': '0', 'Content-Length': content.length };
    const dropped = request(url, { method: 'PATCH', headers }).on('error', () => undefined);
    await new Promise((resolve) => dropped.write(content.subarray(0, MB), resolve));
    await expect.poll(() => offsetOf(url)).toBeGreaterThan(0);
    dropped.destroy();
    expect(await files.list()).toEqual(['old.bin']);
    expect(await files.read('old.bin')).toBe('old');

    const offset = await offsetOf(url);
    const last = await send(url, offset, content.subarray(offset));
    expect(last.status).toBe(204);
    expect((await files.bytes(name)).equals(content)).toBe(true);
    await gateway.call('undo_change', { changeId: last.headers.get('X-Change-Id') });
    expect(await files.list()).toEqual(['old.bin']);
    expect(await files.read('old.bin')).toBe('old');
  });
}

test('an empty file lands at once', async ({ gateway, files }) => {
  const { response } = await create(gateway, 0, { path: 'empty' });
  expect(response.headers.get('X-Change-Id')).toBeTruthy();
  expect(await files.read('empty')).toBe('');
});

test('what cannot land is refused before any byte is sent', async ({ sandbox, gateway, files }) => {
  await files.write('a.txt', 'keep');
  const refusal = async (client, size, metadata) =>
    (await (await create(client, size, metadata)).response.json()).error.code;
  expect(await refusal(gateway, 1, { path: 'a.txt' })).toBe('EXISTS');
  expect(await refusal(gateway, 1, { path: '../a.txt' })).toBe('OUTSIDE_WORKSPACE');
  expect(await refusal(gateway, 1, { name: 'a.txt' })).toBe('INVALID_INPUT');
  expect(await refusal(gateway, 2 ** 52, { path: 'huge' })).toBe('NO_SPACE');
  expect(await refusal(await sandbox.start({ settings: { readOnly: true } }), 1, { path: 'b.txt' })).toBe('DENIED');
});

test('a name that is taken during the upload is kept, and the upload does not look finished', async ({
  gateway,
  files,
}) => {
  const { url } = await create(gateway, 3, { path: 'a.txt' });
  await files.write('a.txt', 'mine');
  expect((await send(url, 0, 'new')).status).toBe(409);
  expect((await fetch(url, { method: 'HEAD', headers: TUS })).status).toBe(404);
  expect(await files.read('a.txt')).toBe('mine');
});

test('an upload that is given up is gone', async ({ gateway }) => {
  const { url } = await create(gateway, 6, { path: 'a.txt' });
  await send(url, 0, 'abc');
  expect((await fetch(url, { method: 'DELETE', headers: TUS })).status).toBe(204);
  expect((await send(url, 3, 'def')).status).toBe(404);
});
