import { chmod, mkdir, symlink, utimes, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { vi } from 'vitest';
import { ZIP_LIMITS } from '../../../plugins/export/pack/zip-writer';
import { expect, test } from '../../support/gateway';
import { tarOf, treeOf, zipOf } from './support';

const name = fc
  .oneof(
    fc.constantFrom(
      '1',
      '20',
      '__proto__',
      'a\\b',
      '..a',
      ' ',
      'line\nbreak',
      '名'.repeat(60),
      `${'x'.repeat(120)}\n=`,
    ),
    fc.string({ unit: 'grapheme', minLength: 1, maxLength: 6 }),
  )
  .filter((text) => !/^\.\.?$|[/\0]/.test(text));
const time = fc.integer({ min: 0, max: 2 ** 31 - 1 });
const content = fc.oneof(
  { weight: 30, arbitrary: fc.uint8Array({ maxLength: 1100, size: 'max' }) },
  { weight: 1, arbitrary: fc.nat(1000).map((extra) => Buffer.alloc(2 * 1024 * 1024 + extra, `PK\x05\x06${extra}`)) },
);
const { folder } = fc.letrec((tie) => ({
  folder: fc.record({
    time,
    mode: fc.constantFrom(0o755, 0o700),
    children: fc.uniqueArray(fc.tuple(name, tie('entry')), {
      maxLength: 5,
      selector: ([key]) => key.normalize().toLowerCase(),
    }),
  }),
  entry: fc.oneof(
    { maxDepth: 3 },
    fc.record({ time, content, mode: fc.constantFrom(0o644, 0o755, 0o600, 0o444) }),
    fc.record({ target: name }),
    tie('folder'),
  ),
}));

async function create(path, { target, content, children, mode, time }) {
  if (target) return symlink(target, path);
  await (children ? mkdir(path) : writeFile(path, content));
  for (const [child, entry] of children ?? []) await create(`${path}/${child}`, entry);
  await chmod(path, mode);
  await utimes(path, time, time);
}

for (const [format, tool, mimeType] of [
  ['ZIP', 'export_archive', 'application/zip'],
  ['disguised image', 'export_disguised_image', 'image/png'],
  ['tar', 'export_archive', 'application/x-tar'],
]) {
  test(`a tree comes back the same from a ${format}`, async ({ gateway, files, onTestFinished }) => {
    if (format === 'tar') {
      const limit = vi.spyOn(ZIP_LIMITS, 'entries', 'get').mockReturnValue(0);
      onTestFinished(() => limit.mockRestore());
    }
    let run = 0;
    const property = fc.asyncProperty(folder, async (tree) => {
      const [from, to] = [`from${++run}`, `to${run}`];
      await files.write(`${from}/`);
      await create(files.path(`${from}/tree`), tree);
      const job = await gateway.json(tool, { paths: [`${from}/tree`], outputPath: `${run}.zip` });
      expect(job).toMatchObject({ mimeType, path: format === 'tar' ? `${run}.tar` : `${run}.zip` });
      await gateway.call('extract_archive', { path: job.path, toPath: to });
      expect(await treeOf(files.path(to))).toEqual(await treeOf(files.path(from)));
    });
    await fc.assert(property, { numRuns: 20 });
  });
}

test('a spoilt archive is extracted or refused, and never breaks the tool', async ({ gateway, files }) => {
  const zip = await zipOf({ 'a/b.txt': 'text '.repeat(20), c: { target: 'a' } }, { compression: 'DEFLATE' });
  const tar = tarOf({ path: 'x', type: 'ExtendedHeader', content: '12 path=abc\n' }, { path: 'a', content: 'text' });
  const property = fc.asyncProperty(
    fc.constantFrom(zip, tar, gzipSync(tar)),
    fc.nat(),
    fc.nat(255),
    async (...args) => {
      const [archive, at, value] = args;
      await files.write('archive', archive.with(at % Math.min(archive.length, 530), value));
      const { text } = await gateway.attempt('extract_archive', { path: 'archive', toPath: 'out', overwrite: true });
      expect(text).toMatch(/^(Extracted|BAD_ARCHIVE|UNSUPPORTED|INVALID_INPUT|TOO_LARGE|OUTSIDE_WORKSPACE|EXISTS)/);
    },
  );
  await fc.assert(property, { numRuns: 100 });
});
