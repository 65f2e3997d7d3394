import { discover } from '../../src/kernel/discovery';
import { definePlugin, defineTool, path, service, z } from '../../src/sdk';
import { describe, expect, test } from '../support/gateway';

class Counter {
  count = 0;
}
service()(Counter);

const probe = defineTool({
  name: 'probe',
  summary: 'Echo the input.',
  effect: 'read',
  input: {
    items: z.array(z.object({ path: path('A file') })).describe('Files'),
    mode: z.enum(['fine', 'coded', 'bug']).default('fine').describe('How to end'),
  },
  output: z.object({ paths: z.array(z.string()), count: z.number() }),
  errors: { STALE: 'Read it again.' },
  examples: [],
  uses: { counter: Counter },
  run({ items, mode }, { counter }, call) {
    if (mode === 'coded') throw call.error('STALE', 'It changed.');
    if (mode === 'bug') throw new TypeError('oops');
    return { paths: items.map((item) => item.path.relative), count: ++counter.count };
  },
  text: ({ paths }) => paths.join(),
});
const plugins = {
  '../plugins/demo/plugin.ts': { default: definePlugin({ name: 'demo', summary: 'A demo.' }) },
  '../plugins/demo/tools/probe.ts': { default: probe },
};

describe('discovery', () => {
  test.for([
    [undefined, 'it must have "export default defineTool'],
    [{ ...probe, name: 'Bad-Name' }, 'name: Expected snake_case'],
    [{ ...probe, name: 'second', effect: 'erase' }, 'effect: '],
    [{ ...probe, name: 'second', input: { a: 'string' } }, 'input.a: Expected a zod schema'],
    [{ ...probe, name: 'second', run: undefined }, 'run: '],
    [probe, 'the tool probe is already declared in plugins/demo/tools/probe.ts'],
  ])('names the file of a bad tool: %$', ([tool, message]) => {
    const modules = { ...plugins, '../plugins/demo/tools/second.ts': { default: tool } };
    expect(() => discover(modules)).toThrow(`plugins/demo/tools/second.ts: ${message}`);
  });

  test('a bad tool stops the start', async ({ sandbox }) => {
    const orphan = { '../plugins/lost/tools/probe.ts': { default: probe } };
    await expect(sandbox.start({ plugins: orphan })).rejects.toThrow('plugins/lost/plugin.ts is missing');
  });
});

test('the description comes from the schema, the defaults and the error notes', async ({ sandbox }) => {
  const [tool] = (await (await sandbox.start({ plugins })).mcp.listTools()).tools;
  expect(tool.description).toBe('Echo the input.\nRequired: items\nOptional: mode=fine\nSTALE: Read it again.');
  expect(Object.keys(tool.inputSchema.properties)).toEqual(['items', 'mode', 'workspaceId']);
});

test('nested arguments are parsed strictly and nested paths are checked', async ({ sandbox, files }) => {
  const gateway = await sandbox.start({ plugins });
  expect(await gateway.call('probe', { items: [{ path: files.path('a/../b') }], mode: null })).toBe('b');
  expect(await gateway.fail('probe', { items: [{ path: '..' }] })).toMatch(/^OUTSIDE_WORKSPACE/);
  expect(await gateway.fail('probe', { items: [{ file: 'a' }] })).toBe(
    'INVALID_INPUT: Unknown argument items[0].file. Accepted: path.',
  );
  expect(await gateway.fail('probe', { items: [{ path: 1 }] })).toMatch(
    /^INVALID_INPUT: items\[0\]\.path: Expected string/,
  );
  expect(await gateway.fail('probe', { ['x'.repeat(100_000)]: 1 })).toContain('Accepted: items, mode, workspaceId');
});

test('failures are coded, over MCP and REST, and each call is logged', async ({ sandbox }) => {
  const lines = [];
  const gateway = await sandbox.start({ plugins, log: (line) => lines.push(line) });
  expect(await gateway.fail('probe', { items: [], mode: 'coded' })).toBe('STALE: It changed. Read it again.');
  expect(await gateway.rest('probe', { items: [], mode: 'bug' })).toMatchObject({
    status: 500,
    body: { error: { code: 'INTERNAL' } },
  });
  expect(await gateway.rest('probe', { items: [] })).toEqual({ status: 200, body: { paths: [], count: 1 } });
  const calls = lines.filter((line) => line.includes('probe'));
  expect(calls).toEqual([/STALE$/, /INTERNAL TypeError: oops/, /ok$/].map((pattern) => expect.stringMatching(pattern)));
});

test('each gateway has its own services', async ({ sandbox }) => {
  const [first, second] = [await sandbox.start({ plugins }), await sandbox.start({ plugins })];
  await first.call('probe', { items: [] });
  expect((await first.json('probe', { items: [] })).count).toBe(2);
  expect((await second.json('probe', { items: [] })).count).toBe(1);
});

describe('what an agent is offered', () => {
  const names = async (gateway) => (await gateway.mcp.listTools()).tools.map(({ name }) => name);

  test('read-only mode removes writing and the terminal, however it is asked for', async ({
    sandbox,
    gateway,
    files,
  }) => {
    const strict = await sandbox.start({ settings: { readOnly: true } });
    for (const client of [
      await sandbox.connect(`${strict.url}?readOnly=0`),
      await sandbox.connect(`${gateway.url}?readOnly=1`),
    ]) {
      expect(await names(client)).toContain('read_text_file');
      expect((await names(client)).filter((name) => /terminal|write|apply|delete|undo/.test(name))).toEqual([]);
      expect(await client.fail('create_file', { path: 'a' })).toMatch(/^DENIED: .*read-only/);
    }
    expect((await strict.rest('create_file', { path: 'a' })).status).toBe(403);
    expect(await files.list()).toEqual([]);
  });

  test("a URL's tools only narrow the settings'", async ({ sandbox }) => {
    const core = await sandbox.start({ settings: { toolSets: [['core']] } });
    const narrowed = await sandbox.connect(`${core.url}?tools=search,create_file`);
    expect(await names(narrowed)).toEqual(['find_files', 'search_text']);
    expect(await narrowed.fail('create_file', { path: 'a' })).toMatch(/^DENIED: .*tool set/);
  });
});
