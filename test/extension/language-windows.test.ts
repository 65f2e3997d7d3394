import { symlink } from 'node:fs/promises';
import { RealEditor } from '../../src/scripts/harness/editor';
import { describe, expect, test } from '../support/gateway';
import { COLD_STARTS, expectColdStartsToAgree } from '../support/language-cold-start';
import { LOOSE_SHAPES, placesOf } from '../support/language-projects';

async function startEditor(sandbox) {
  const editor = await RealEditor.start();
  sandbox.defer(() => editor.stop());
  return async (target) => {
    const window = await editor.open(target);
    return { gateway: await sandbox.connect(editor.mcpUrl), stop: () => window.close() };
  };
}

describe('the first answers on a real project agree with the compiler', { timeout: 180_000 * COLD_STARTS }, () => {
  test('in a new window', async ({ sandbox, files }) => {
    const open = await startEditor(sandbox);
    await expectColdStartsToAgree(files, () => open(files.root));
  });

  test('in a new headless gateway', async ({ sandbox, files }) => {
    await expectColdStartsToAgree(files, async () => {
      const { kernel, url } = await sandbox.startKernel();
      return { gateway: await sandbox.connect(url), stop: () => kernel.dispose() };
    });
  });
});

test('the first answer is whole with no tsconfig, in a folder that was opened through a link', async ({
  sandbox,
  files,
}) => {
  await files.writeAll(LOOSE_SHAPES);
  await symlink(files.root, sandbox.folder.path('link'));
  const { gateway } = await (await startEditor(sandbox))(sandbox.folder.path('link'));
  expect(placesOf(await gateway.json('get_definition', { path: 'use.ts', symbol: 'area' }))).toEqual(['lib.ts:3:16']);
  expect(await gateway.json('rename_symbol', { symbol: 'area', newName: 'size' })).toMatchObject({ totalEdits: 5 });
  await files.write('lib.ts', 'export {};\n');
  expect(await gateway.call('get_diagnostics', { path: 'use.ts' })).toContain('1:9 error ts2305');
});

test('off the disk, TypeScript gives an outline, and no references that would miss other files', async ({
  sandbox,
  files,
}) => {
  await files.writeAll(LOOSE_SHAPES);
  const folders = [{ path: 'empty' }, { uri: `harness:${files.root}`, name: 'virtual' }];
  await sandbox.folder.writeAll({ 'empty/': '', 'both.code-workspace': JSON.stringify({ folders }) });
  const { gateway } = await (await startEditor(sandbox))(sandbox.folder.path('both.code-workspace'));
  const file = { workspaceId: 'virtual', path: 'lib.ts' };
  expect(await gateway.call('get_document_symbols', file)).toBe('area() 3-5');
  expect(await gateway.fail('find_references', { ...file, symbol: 'area' })).toMatch(/^NO_PROVIDER: /);
});
