import { readFile, writeFile } from 'node:fs/promises';
import { expect, test } from '../../support/gateway';
import { download, namesIn, ONE_PIXEL_PNG } from './support';

const coversOf = async (gateway) => (await gateway.fetch('/api/export-covers')).json();
const disguised = async (gateway, input = {}) =>
  download(gateway, await gateway.json('export_disguised_image', { paths: ['a.txt'], ...input }));
const startsWith = (bytes, cover) => bytes.subarray(0, cover.length + 2).equals(Buffer.from([...cover, 0x50, 0x4b]));

test('a chosen cover holds for every gateway of the user', async ({ gateway, sandbox, files }) => {
  await files.write('a.txt', 'a');
  const { chosen, covers } = await coversOf(gateway);
  expect([chosen, ...covers.map(({ id }) => id)]).toEqual(['dawn', 'dawn', 'tide', 'aurora']);
  await gateway.fetch('/api/export-covers/tide', { method: 'PUT' });

  const other = await sandbox.start();
  expect(startsWith(await disguised(other), await download(other, { downloadUrl: covers[1].url }))).toBe(true);
  const stored = `${sandbox.stateFolder}/export/cover.json`;
  expect(JSON.parse(await readFile(stored, 'utf8'))).toEqual({ version: 1, chosen: 'tide' });
  await writeFile(stored, '{"version":2,"chosen":"aurora"}');
  expect(await coversOf(gateway)).toMatchObject({ chosen: 'dawn' });
});

test('an uploaded cover is chosen, and a bad one changes nothing', async ({ gateway, files }) => {
  await files.write('a.txt', 'a');
  const upload = (body) => gateway.fetch('/api/export-covers', { method: 'POST', body });
  expect((await gateway.fetch('/api/export-covers/custom', { method: 'PUT' })).status).toBe(404);
  expect(await (await upload(ONE_PIXEL_PNG)).json()).toMatchObject({ chosen: 'custom' });
  expect((await upload('<svg/>')).status).toBe(400);
  expect((await upload(Buffer.alloc(8_000_001))).status).toBe(413);
  expect(startsWith(await disguised(gateway), ONE_PIXEL_PNG)).toBe(true);
});

test('read-only mode keeps the cover', async ({ sandbox }) => {
  const gateway = await sandbox.start({ settings: { readOnly: true } });
  expect((await gateway.fetch('/api/export-covers/tide', { method: 'PUT' })).status).toBe(403);
});

test('an earlier export as the cover brings none of its files along', async ({ gateway, files }) => {
  await files.writeAll({ 'a.txt': 'a', 'old.txt': 'earlier words' });
  const imageDataUrl = `data:image/png;base64,${ONE_PIXEL_PNG.toString('base64')}`;
  await gateway.call('export_disguised_image', { paths: ['old.txt'], imageDataUrl, outputPath: 'old.png' });
  const bytes = await disguised(gateway, { coverPath: 'old.png' });
  expect([startsWith(bytes, ONE_PIXEL_PNG), bytes.includes('earlier words')]).toEqual([true, false]);
  expect(await namesIn(bytes)).toEqual(['a.txt']);
});

test('a cover that is no whole picture is refused', async ({ gateway, files }) => {
  await files.writeAll({
    'a.txt': 'a',
    'cut.png': ONE_PIXEL_PNG.subarray(0, 50),
    'cut.jpg': Buffer.from('ffd8ffe00004ffd9ffda00020102', 'hex'),
  });
  const refusal = (input) => gateway.fail('export_disguised_image', { paths: ['a.txt'], ...input });
  expect(await refusal({ coverPath: 'cut.png' })).toMatch(/^INVALID_INPUT: cut.png is not a whole PNG or JPEG/);
  expect(await refusal({ coverPath: 'cut.jpg' })).toMatch(/^INVALID_INPUT: cut.jpg is not/);
  expect(await refusal({ imageDataUrl: 'data:image/png;base64,aGk=' })).toMatch(/^INVALID_INPUT: imageDataUrl is not/);
  expect(await refusal({ imageDataUrl: 'cover.png' })).toMatch(/^INVALID_INPUT: imageDataUrl must start/);
  expect(await refusal({ imageDataUrl: 'data:', coverPath: 'cut.png' })).toContain('not both');
});
