import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { useWindow } from '../../support/editor';
import { PIXEL, WebUi } from './web';

const shared = useWindow({ files: { 'docs/plan.md': '# Plan\n\n![dot](dot.png)\n', 'docs/dot.png': PIXEL } });

test('the copied URL works under the editor’s path prefix, and opens at the active file', async () => {
  const { window, editor, files, sandbox } = shared;
  await window.evaluate(
    async (vscode, path) => void (await vscode.window.showTextDocument(vscode.Uri.file(path))),
    files.path('docs/plan.md'),
  );
  const url = await window.command('workspaceWebGateway.copyAccessUrl');
  expect(url).toContain(`${editor.url}proxy/`);
  const ui = new WebUi(await editor.context.newPage());
  await ui.page.goto(url);

  await expect.poll(() => ui.viewer.getByAltText('dot').evaluate((image) => image.naturalWidth)).toBe(1);
  await expect.poll(ui.selected).toEqual(['plan.md']);
  await ui.page.getByRole('treeitem', { name: 'Home remote' }).waitFor();

  await ui.button('Edit').click();
  await ui.append('more');
  await ui.press('Control+s');
  await ui.sees('Saved “plan.md”');
  expect(await window.evaluate((vscode) => vscode.window.activeTextEditor.document.getText())).toMatch(/more$/);

  await sandbox.folder.write('季度 #1.txt', 'figures');
  await ui.upload(sandbox.folder.path('季度 #1.txt'));
  const download = await ui.download(() => ui.menu('季度 #1.txt', 'Download'));
  expect(await readFile(await download.path(), 'utf8')).toBe('figures');

  await ui.button('Terminal').click();
  await ui.page.getByLabel('Command', { exact: true }).fill('echo $((6 * 7)) in $PWD');
  await ui.press('Enter');
  await ui.sees(`42 in ${files.path('docs')}`);

  await window.command('workspaceWebGateway.stopService');
  await ui.sees('The gateway has stopped.');
});
