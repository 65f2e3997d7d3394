import { expect, test } from './web';

test('creates, renames and deletes, and undoes each', async ({ start, files }) => {
  const ui = await start();
  const listed = () => files.list();
  await ui.button('New folder').click();
  await ui.name('docs');
  await ui.entry('docs').waitFor();
  await ui.menu('docs', 'New file');
  await ui.name('plan.txt');
  await ui.append('draft');

  // Only the stem is selected, and the open file keeps its unsaved text under its new name.
  await ui.menu('plan.txt', 'Rename');
  await ui.name('goals');
  await ui.page.getByRole('tab', { name: 'goals.txt' }).waitFor();
  await ui.press('Control+s');
  await ui.sees('Saved “goals.txt”');
  expect(await files.read('docs/goals.txt')).toBe('draft');

  await ui.entry('goals.txt').click();
  await ui.press('Delete');
  await ui.sees('Deleted “goals.txt”');
  expect(await listed()).toEqual(['docs']);
  await ui.button('Undo').click();
  await ui.entry('goals.txt').click();
  expect(await files.read('docs/goals.txt')).toBe('draft');
  await ui.press('Control+z');
  await expect.poll(() => files.read('docs/goals.txt')).toBe('');
  await ui.press('Control+z');
  await expect.poll(listed).toEqual(['docs', 'docs/plan.txt']);
});

test('a name that is taken, or given up on, changes nothing', async ({ start, files }) => {
  const ui = await start({ 'a.txt': 'A', 'b.txt': 'B' });
  await ui.entry('a.txt').click();
  await ui.press('F2', 'x', 'Escape', 'F2');
  await ui.name('b');
  await ui.answer('Cancel');
  await ui.button('New file').click();
  await ui.name('b.txt');
  await ui.page.getByRole('alert').waitFor();
  expect([await files.list(), await files.read('b.txt')]).toEqual([['a.txt', 'b.txt'], 'B']);
});

test('copies and moves across roots, and copies paths', async ({ start, files }) => {
  const ui = await start({ 'a.txt': 'A', 'dir/b.txt': 'B' });
  await ui.menu('a.txt', 'Copy path');
  await expect.poll(() => ui.page.evaluate(() => navigator.clipboard.readText())).toBe(files.path('a.txt'));
  await ui.press('Control+c', 'Control+v');
  await expect.poll(ui.selected).toEqual(['a (2).txt']);

  await ui.entry('dir').click();
  await ui.button('Cut').click();
  await ui.folder('Home').click();
  await ui.button('Paste').click();
  await ui.sees('Moved “dir” to Home');
  expect([await ui.home.read('dir/b.txt'), files.exists('dir')]).toEqual(['B', false]);
});

test('dragging moves the selection to a folder in the list or the tree', async ({ start, files }) => {
  const ui = await start({ a: '', b: '', c: '', 'one/': '', 'two/': '' });
  await ui.entry('a').click();
  await ui.entry('b').click({ modifiers: ['Control'] });
  await ui.entry('a').dragTo(ui.entry('one'));
  await expect.poll(ui.names).toEqual(['one', 'two', 'c']);
  await ui.entry('c').locator('.entry-name').dragTo(ui.folder('two'));
  await expect.poll(() => files.list()).toEqual(['one', 'one/a', 'one/b', 'two', 'two/c']);
});

test('a clash offers replace, skip or keep both, for one or for all', async ({ start, files }) => {
  const names = ['a', 'b', 'c', 'd'];
  const ui = await start(
    Object.fromEntries(
      names.flatMap((name) => [
        [`from/${name}`, 'new'],
        [name, 'old'],
      ]),
    ),
  );
  await ui.open('from');
  await ui.sees('4 items');
  await ui.press('Control+a', 'Control+c', 'Backspace');
  await ui.entry('from').waitFor();
  await ui.press('Control+v');
  await ui.answer('Replace');
  await ui.sees('“b” already exists');
  await ui.answer('Skip');
  await ui.sees('“c” already exists');
  await ui.page.getByLabel('Do the same for all').check();
  await ui.answer('Keep both');
  await ui.sees('Copied 3 items');
  const read = (...all) => Promise.all(all.map((name) => files.read(name)));
  expect(await read('a', 'b', 'c', 'c (2)', 'd', 'd (2)')).toEqual(['new', 'old', 'old', 'new', 'old', 'new']);
  await ui.button('Undo').click();
  await expect.poll(ui.names).toEqual(['from', ...names]);
  await expect.poll(() => files.read('a')).toBe('old');
});

test('the history lists an agent’s change, and undoes it', async ({ start, files }) => {
  const ui = await start({ 'a.txt': 'mine' });
  await ui.button('History').click();
  await ui.sees('No changes yet');
  await ui.agent.call('write_text_file', { path: 'a.txt', content: 'theirs' });
  const change = ui.page.getByRole('listitem').filter({ hasText: /a\.txt.*Agent/ });
  await ui.button('Undo', change).click();
  await change.getByText('Undone').waitFor();
  expect(await files.read('a.txt')).toBe('mine');
});
