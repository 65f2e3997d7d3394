import { rm } from 'node:fs/promises';
import fc from 'fast-check';
import { FileSystem } from '../../src/ports/file-system';
import { Paths } from '../../src/workspace/paths';
import { IgnoreRules, sortInSlices, Walk } from '../../src/workspace/walk';
import { expect, test } from '../support/gateway';

test('sorting in slices gives the order of a plain sort', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.string(), { maxLength: 40, size: 'max' }), async (paths) => {
      expect(await sortInSlices(paths, 3)).toEqual(paths.toSorted());
    }),
  );
});

test('the ignore rules agree with ripgrep, from any folder', async ({ sandbox, files }) => {
  const { kernel } = await sandbox.startKernel();
  const folders = ['', 'a/', 'a/[b]/', 'a/[b]/out/', 'out/'];
  const tree = folders.flatMap((folder) => ['x.js', 'x.log'].map((name) => folder + name));
  await files.writeAll(Object.fromEntries(tree.map((name) => [name, ''])));
  const line = fc.constantFrom(
    '*.log',
    '!*.log',
    'out/',
    '!out',
    '/x.js',
    'out/x.js',
    '**/out/*.js',
    'x.*  ',
    '# x.js',
    'X.js',
    'a',
  );
  const place = fc.constantFrom(
    '.git/info/exclude',
    '.gitignore',
    'a/.gitignore',
    'a/[b]/.gitignore',
    'a/[b]/.ignore',
    'a/[b]/.rgignore',
  );
  const ignoreFiles = fc.dictionary(
    place,
    fc.array(line, { maxLength: 3 }).map((lines) => lines.join('\r\n')),
  );
  const property = fc.asyncProperty(ignoreFiles, fc.constantFrom('', 'a/', 'a/[b]/'), async (written, start) => {
    await files.writeAll(written);
    const folder = await kernel.get(Paths).locate(start || '.', { audience: 'agent' });
    const rules = await IgnoreRules.of(kernel.get(FileSystem), folder);
    const expected = [];
    for (const path of tree.filter((name) => name.startsWith(start))) {
      if (!(await rules.hides(path.slice(start.length).split('/')))) expected.push(path);
    }
    const found = await kernel.get(Walk).files(folder);
    for (const name of Object.keys(written)) await rm(files.path(name));
    expect(found.filter((path) => tree.includes(path))).toEqual(expected.sort());
  });
  await fc.assert(property, { numRuns: 80 });
});
