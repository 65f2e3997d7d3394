import { expect, test } from './web';

async function openTerminal(ui) {
  await ui.button('Terminal').click();
  const box = ui.page.locator('.command-box textarea');
  const log = ui.page.getByRole('log');
  return {
    box,
    log,
    printed: (text) => log.locator('pre').getByText(text).waitFor(),
    async type(text, label = 'Command') {
      await ui.page.getByLabel(label, { exact: true }).fill(text);
      await box.press('Enter');
    },
  };
}

test('runs commands in the current folder, with history, input and cancel', async ({ start, files }) => {
  const ui = await start({ 'sub/': '' });
  await ui.open('sub');
  const { box, log, type, printed } = await openTerminal(ui);
  await type('pwd; (exit 3)');
  await printed(files.path('sub'));
  await log.getByText('Exit 3', { exact: true }).waitFor();

  await type('printf "Name? "; read name; echo "Hello, $name"; sleep 600');
  await printed('Name?');
  await type('world', 'Input for the running command');
  await printed('Hello, world');
  await ui.page.getByRole('tab', { name: 'sub Running' }).waitFor();
  await ui.button('Stop').click();
  await log.getByText('Cancelled').waitFor();

  await box.fill('draft');
  await ui.press('ArrowUp', 'ArrowUp');
  expect(await box.inputValue()).toBe('pwd; (exit 3)');
  await ui.press('ArrowDown', 'ArrowDown');
  expect(await box.inputValue()).toBe('draft');
});

test('shares its tabs with agents, and new output disturbs neither typing nor a selection', async ({ start }) => {
  const ui = await start();
  const { box, log, printed } = await openTerminal(ui);
  const command = 'i=0; while sleep 0.1; do i=$((i+1)); echo "tick $i."; done';
  await ui.agent.call('start_terminal_execution', { command });
  const laterTick = async () => printed(`tick ${(await log.locator('pre span').count()) + 8}.`);
  await printed('tick 2.');

  await box.fill('half typed');
  await ui.press('Home');
  await ui.agent.call('new_terminal_tab', { title: 'second' });
  await ui.page.getByRole('tab', { name: 'second' }).waitFor();
  await laterTick();
  await ui.page.keyboard.type('>');
  expect(await box.inputValue()).toBe('>half typed');

  await log.getByText('tick 2.', { exact: true }).selectText();
  await laterTick();
  expect(await ui.page.evaluate(() => getSelection().toString().trim())).toBe('tick 2.');

  await ui.page.getByRole('tab', { name: 'Running' }).getByTitle('Close').click();
  await ui.answer('Stop and close');
  await ui.button('New terminal tab').click();
  const titles = async () => (await ui.agent.json('list_terminal_tabs')).tabs.map(({ title }) => title);
  await expect.poll(titles).toEqual(['second', 'demo']);
});
