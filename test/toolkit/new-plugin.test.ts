import { readFile } from 'node:fs/promises';
import { startProgram } from '../../src/scripts/harness/programs';
import { copyCheckout } from '../support/checkout';
import { expect, test } from '../support/gateway';

const SLOW = 180_000;
const passed = (count) => ({ ok: true, output: expect.stringMatching(new RegExp(`Tests +${count} passed`)) });

test('a scaffolded tool works everywhere with no other edit', { timeout: SLOW }, async ({ sandbox, files }) => {
  const checkout = await copyCheckout(sandbox);
  expect((await checkout.script('new-tool', 'stats', 'count_words')).ok).toBe(true);
  expect(await checkout.script('new-tool', 'other', 'count_words')).toEqual({
    ok: false,
    output: expect.stringContaining('already exists'),
  });
  expect(await checkout.typecheck('stats')).toEqual({ ok: true, output: '' });
  expect(await checkout.test('count_words')).toEqual(passed('\\d+'));
  expect((await checkout.script('build', '--no-web')).ok).toBe(true);
  expect((await checkout.node('dist/node/cli.cjs', 'tools')).output).toContain('count_words');
  expect((await checkout.script('docs', '--check', '--no-site')).output).toContain('docs/tools/count-words.md');
  await checkout.script('docs', '--no-site');
  expect(await checkout.files.read('docs/tools/count-words.md')).toContain('a.txt has 3 words');

  await files.write('a.txt', 'one two');
  const env = { WORKSPACE_GATEWAY_HOME: sandbox.stateFolder };
  const served = startProgram(
    process.execPath,
    [checkout.files.path('dist/node/cli.cjs'), 'serve', files.root, '--port', '0'],
    { env },
  );
  sandbox.defer(() => served.stop());
  const gateway = await sandbox.connect((await served.printed(/^(\S+)\n/))[1]);
  expect(await gateway.call('count_words', { path: 'a.txt' })).toBe('a.txt has 2 words');
  expect((await gateway.rest('count_words', { path: 'a.txt' })).body.words).toBe(2);
  for (const route of ['/api/tools', '/api/openapi.json'])
    expect(await (await gateway.fetch(route)).text()).toContain('count_words');
});

test(
  'the compiler catches an undeclared error or service, and a result that does not fit',
  { timeout: SLOW },
  async ({ sandbox }) => {
    const checkout = await copyCheckout(sandbox);
    await checkout.script('new-tool', 'stats', 'count_words');
    const source = await checkout.files.read('plugins/stats/tools/count-words.ts');
    await checkout.files.writeAll({
      'plugins/stats/tools/code.ts': source.replace("error('EMPTY_FILE'", "error('EMTPY'"),
      'plugins/stats/tools/service.ts': source
        .replace('{ text }, call', '{ text, changes }, call')
        .replace('return {', 'void changes.apply([]);\nreturn {'),
      'plugins/stats/tools/result.ts': source.replace('words: words.length', 'words'),
    });
    const { output } = await checkout.typecheck('stats');
    expect(output).toMatch(/code\.ts.*"EMTPY"/);
    expect(output).toMatch(/service\.ts.*'changes'/);
    expect(output).toMatch(/result\.ts[^]*'words'/);
  },
);

test("the guide's plugin compiles, and its examples pass", { timeout: SLOW }, async ({ sandbox }) => {
  const checkout = await copyCheckout(sandbox);
  const blocks = [
    ...(await readFile('docs/writing-plugins.md', 'utf8')).matchAll(/```ts\n\/\/ (plugins\/\S+)\n([^]*?)```/g),
  ];
  expect(blocks).toHaveLength(4);
  for (const [, file, source] of blocks) await checkout.files.write(file, source);
  expect(await checkout.typecheck('todos')).toEqual({ ok: true, output: '' });
  expect(await checkout.test('list_todos|add_todo')).toEqual(passed('\\d+'));
});
