import axe from 'axe-core';
import { serve } from '../../../src/scripts/harness/serve';
import { expect, test } from './web';

const PROJECT = {
  'src/a.ts': 'const a = "b"; // c\n',
  'read.md': '# Title\n\n[link](src)\n\n- item',
  'data.csv': 'a,b\n1,2',
};

async function expectAccessible({ page }, view) {
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect
    .soft(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      view,
    )
    .toEqual([]);
}

test.for(['light', 'dark'])(
  'no view has a serious accessibility fault in the %s theme',
  async (colorScheme, { start }) => {
    const ui = await start(PROJECT, { colorScheme });
    await ui.page.evaluate(axe.source);
    await ui.agent.call('terminal_execute', { command: 'echo hi' });
    await ui.agent.call('create_file', { path: 'new.txt' });
    await ui.button('Terminal').click();
    await ui.button('History').click();
    await ui.open('read.md');
    await ui.sees('Title');
    await ui.sees('Done');
    await expectAccessible(ui, 'Markdown, terminal and history');
    await ui.open('data.csv');
    await ui.viewer.getByRole('table').waitFor();
    await ui.button('Show as a grid').click();
    await ui.entry('src').click({ button: 'right' });
    await expectAccessible(ui, 'table, grid and menu');
    await ui.press('Escape', 'Control+Shift+F', 'a');
    await ui.page.getByRole('button', { name: 'a.ts' }).click();
    await ui.editor.locator('.tok-keyword').waitFor();
    await ui.button('Find').click();
    await expectAccessible(ui, 'search and editor');
    await ui.page.getByRole('link', { name: 'Tools' }).click();
    await ui.page.getByRole('link', { name: 'copy_entry' }).click();
    await expectAccessible(ui, 'tools');
    await ui.button('Settings').click();
    await ui.button('Tide').waitFor();
    await expectAccessible(ui, 'settings');
  },
);

test('can be used by keyboard alone', async ({ start, files }) => {
  const ui = await start(PROJECT);
  await ui.folder('src').waitFor();
  await ui.press('Shift+F6', 'ArrowDown', 'Enter');
  await ui.entry('a.ts').waitFor();
  await ui.press('F6', 'ArrowDown', 'Enter');
  await ui.editor.waitFor();
  await ui.press('F6', 'x', 'Control+s');
  await ui.sees('Saved “a.ts”');
  await ui.press('Shift+F6', 'Shift+F10');
  await ui.page.getByRole('menu').waitFor();
  await ui.press('End');
  await ui.page.locator('[data-highlighted]', { hasText: 'Delete' }).waitFor();
  expect(await files.read('src/a.ts')).toMatch(/^xconst/);
  await ui.press('Enter');
  await ui.sees('This folder is empty');
  await ui.press('Alt+Shift+N');
  await ui.name('made');
  await ui.entry('made').waitFor();
});

test('fits a phone, one pane at a time', async ({ start, files }) => {
  const ui = await start(PROJECT, { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
  const expectFit = async () => {
    const overflowing = await ui.page
      .locator('button:visible, input:visible, textarea:visible')
      .evaluateAll((all) => all.filter((one) => one.getBoundingClientRect().right > 390).map((one) => one.outerHTML));
    expect(overflowing).toEqual([]);
  };
  await ui.entry('data.csv').locator('.entry-icon').tap();
  await expectFit();
  await ui.button('More actions').tap();
  await ui.choose('Delete');
  await expect.poll(() => files.exists('data.csv')).toBe(false);
  await ui.button('Folders').tap();
  await ui.folder('src').tap();
  await ui.entry('a.ts').tap();
  await ui.editor.waitFor();
  await expectFit();
  expect(await ui.list.isVisible()).toBe(false);
  await ui.button('Terminal').tap();
  await ui.page.getByRole('log').waitFor();
  await expectFit();
});

test('speaks the browser’s language, and keeps a chosen one and a theme on a new port', async ({
  start,
  sandbox,
  files,
}) => {
  const ui = await start(PROJECT, { locale: 'ja-JP' });
  await ui.button('設定').click();
  await ui.answer('简体中文');
  await ui.answer('深色');
  const restarted = await serve(sandbox.folder.path('other-state'), [files.root]);
  sandbox.defer(() => restarted.stop());
  await ui.page.goto(restarted.webUrl);
  await ui.button('新建文件夹').waitFor();
  await ui.menu('data.csv', '删除');
  await ui.sees('已删除“data.csv”');
  expect(await ui.page.locator('html').evaluate((root) => [root.lang, getComputedStyle(root).backgroundColor])).toEqual(
    ['zh-CN', 'rgb(23, 25, 31)'],
  );
});

test('the Tools page finds a tool, describes it and runs it', async ({ start }) => {
  const ui = await start({ 'a.txt': 'red\ngreen\n' });
  await ui.page.getByRole('link', { name: 'Tools' }).click();
  await ui.page.getByLabel('Search tools').fill('read_text lines');
  await ui.page.getByRole('link', { name: /^read_text_file/ }).click();
  expect(await ui.page.getByRole('link', { name: /^copy_entry/ }).count()).toBe(0);
  await ui.sees('withLineNumbers');
  await ui.button('Fill in an example').click();
  await ui.button('Run').click();
  await ui.sees(/^NOT_FOUND: /);
  await ui.page.getByRole('textbox', { name: 'path' }).fill('a.txt');
  await ui.page.getByLabel('offset').fill('2');
  await ui.button('Run').click();
  await ui.sees('"content": "2: green');
});

test('says when the gateway has stopped, and keeps unsaved text', async ({ start }) => {
  const ui = await start({ 'a.txt': 'a' });
  await ui.open('a.txt');
  await ui.append('!');
  await ui.served.stop();
  await ui.sees('The gateway has stopped.');
  await ui.press('Control+s');
  await ui.sees('“a.txt” was not saved');
  expect([await ui.lines(), await ui.names()]).toEqual([['a!'], ['a.txt']]);
});
