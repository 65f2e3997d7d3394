import { rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { expect, PIXEL, test } from './web';

test('lists a folder in natural order, and sorts, filters and hides', async ({ start }) => {
  const ui = await start({ 'f10.txt': 'x', 'f2.txt': 'xxx', 'Zoo/': '', '.env': 'xx', 'pixel.png': PIXEL });
  await ui.page.getByTitle(`Connected to ${hostname()}`).waitFor();
  expect(await ui.page.getByRole('treeitem').allTextContents()).toEqual([
    'demo',
    'Zoo',
    'Homelocal',
    'File systemlocal',
  ]);
  expect(await ui.names()).toEqual(['Zoo', '.env', 'f2.txt', 'f10.txt', 'pixel.png']);
  expect(await ui.entry('f2.txt').textContent()).toMatch(/^f2.txtTXT3 B\w+ \d+, \d\d:\d\d$/);

  await ui.button('Size').click();
  await ui.button('Size').click();
  expect(await ui.names()).toEqual(['Zoo', 'pixel.png', 'f2.txt', '.env', 'f10.txt']);
  await ui.page.getByRole('switch', { name: 'Show hidden files' }).click();
  expect(await ui.names()).not.toContain('.env');
  await ui.page.getByLabel('Filter').fill('F1');
  expect(await ui.names()).toEqual(['f10.txt']);
  await ui.page.getByLabel('Filter').fill('none');
  await ui.sees('Nothing matches “none”');
  await ui.press('Escape');
  await ui.button('Show as a grid').click();
  await expect
    .poll(() =>
      ui
        .entry('pixel.png')
        .locator('img')
        .evaluate((image) => image.naturalWidth),
    )
    .toBe(1);
});

test('each folder and file has a URL, so Back and reload work', async ({ start }) => {
  const odd = '50% + a&b #1?';
  const ui = await start({ [`${odd}/季度 & co+.txt`]: 'figures' });
  await ui.open(odd);
  await ui.open('季度 & co+.txt');
  await ui.page.reload();
  await expect.poll(ui.lines).toEqual(['figures']);
  await expect.poll(ui.names).toEqual(['季度 & co+.txt']);
  await ui.page.goBack();
  await ui.sees('No file is open');
  await ui.page.goBack();
  await expect.poll(ui.names).toEqual([odd]);
});

test('a typed path opens a folder or a file, in any root', async ({ start, files }) => {
  const ui = await start({ 'a/b/c.txt': 'deep' });
  await ui.home.write('notes/n.txt');
  const type = async (path) => {
    await ui.button('Type a path').click();
    await ui.page.keyboard.type(`${path}\n`);
  };
  await type(files.path('a/b/c.txt'));
  await expect.poll(ui.lines).toEqual(['deep']);
  await ui.page.getByRole('link', { name: 'a', exact: true }).click();
  await expect.poll(ui.names).toEqual(['b']);
  await type('~/notes');
  await expect.poll(ui.names).toEqual(['n.txt']);
  await type('missing');
  await ui.sees('This folder cannot be opened');
});

test('changes made elsewhere appear, in the list, the tree and the viewer', async ({ start, files }) => {
  const ui = await start({ 'a.txt': 'one', 'gone/': '' });
  await ui.open('a.txt');
  await expect.poll(ui.lines).toEqual(['one']);
  await files.writeAll({ 'a.txt': 'two', 'fresh/': '' });
  await ui.folder('fresh').waitFor();
  await expect.poll(ui.lines).toEqual(['two']);
  expect(await ui.selected()).toEqual(['a.txt']);
  await ui.open('gone');
  await ui.sees('This folder is empty');
  await rm(files.path('gone'), { recursive: true });
  await ui.sees('This folder cannot be opened');
});

test('a large folder is whole, and stays current at its far end', async ({ start, files }) => {
  const ui = await start(Object.fromEntries(Array.from({ length: 2500 }, (_, index) => [`f${index}`, ''])));
  await ui.sees(/^2,500 items$/);
  await ui.entry('f0').click();
  await ui.press('End');
  await expect.poll(ui.selected).toEqual(['f2499']);
  await files.write('f2499', 'grown');
  await ui.entry('f2499').getByText('5 B').waitFor();
  await files.write('f2498b');
  await ui.entry('f2498b').waitFor();
  expect((await ui.names()).length).toBeLessThan(100);
});

test('selects by click, Ctrl, Shift, a dragged box and the keyboard', async ({ start }) => {
  const ui = await start({ a: '', b: '', c: '', d: '', e: '' });
  await ui.entry('b').click();
  await ui.entry('d').click({ modifiers: ['Shift'] });
  expect(await ui.selected()).toEqual(['b', 'c', 'd']);
  await ui.entry('c').click({ modifiers: ['Control'] });
  expect(await ui.selected()).toEqual(['b', 'd']);
  await ui.entry('b').click();
  expect(await ui.selected()).toEqual(['b']);

  const { x, y } = await ui.entry('d').boundingBox();
  await ui.page.mouse.move(x + 300, y + 200);
  await ui.page.mouse.down();
  await ui.page.mouse.move(x + 100, y + 10, { steps: 4 });
  await ui.page.mouse.up();
  await expect.poll(ui.selected).toEqual(['d', 'e']);
  await ui.press('Control+a');
  expect(await ui.selected()).toHaveLength(5);
  await ui.press('c', 'Shift+ArrowUp');
  expect(await ui.selected()).toEqual(['b', 'c']);
});

test('searches below the folder by name and by content', async ({ start }) => {
  const ui = await start({
    'src/deep/Report (2).txt': 'one\ntwo needle\n',
    'src/other.txt': '',
    'report.md': 'needle',
  });
  const hits = () => ui.page.locator('.hit').allTextContents();
  await ui.open('src');
  await ui.press('Control+Shift+F');
  await ui.page.keyboard.type('report (');
  await expect.poll(hits).toEqual(['Report (2).txtdeep']);
  await ui.page.getByRole('textbox', { name: 'Search' }).fill('needle');
  await ui.button('Content').click();
  await ui.page.getByRole('button', { name: 'two needle' }).click();
  await expect.poll(() => ui.editor.locator('.cm-activeLine').textContent()).toBe('two needle');
  expect(await hits()).toHaveLength(2);
});

test('panes resize by mouse and by keyboard', async ({ start }) => {
  const ui = await start();
  const width = async () => (await ui.list.boundingBox()).width;
  const before = await width();
  const { x, y } = await ui.page.getByRole('separator', { name: 'Resize the file list' }).boundingBox();
  await ui.page.mouse.move(x, y + 300);
  await ui.page.mouse.down();
  await ui.page.mouse.move(x - 100, y + 300);
  await ui.page.mouse.up();
  await expect.poll(width).toBe(before - 100);
  await ui.page.getByRole('separator', { name: 'Resize the file list' }).press('ArrowRight');
  await ui.page.reload();
  await expect.poll(width).toBe(before - 76);
});
