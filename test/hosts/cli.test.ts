import { stat } from 'node:fs/promises';
import { serve } from '../../src/scripts/harness/serve';
import { runCli } from '../support/cli';
import { expect, test } from '../support/gateway';

test('serve prints the MCP URL and the web URL, applies its flags, and ends on a signal', async ({
  sandbox,
  files,
}) => {
  await files.writeAll({ 'a.txt': 'hello', '.env': 'secret' });
  const served = await serve(sandbox.stateFolder, [files.root, '--path', 'agents', '--read-only', '--deny', '.env']);
  sandbox.defer(() => served.stop());
  expect(served.mcpUrl).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/agents$/);
  expect((await fetch(served.webUrl, { redirect: 'manual' })).status).toBe(303);
  const gateway = await sandbox.connect(served.mcpUrl);
  expect(await gateway.call('read_text_file', { path: 'a.txt' })).toContain('1: hello');
  expect(await gateway.fail('read_text_file', { path: '.env' })).toMatch(/^DENIED/);
  expect(await gateway.fail('create_file', { path: 'b.txt' })).toMatch(/^DENIED/);
  await served.stop();
  expect(served.process.exitCode).toBe(0);
});

test('call prints text, or JSON, and takes arguments from standard input', async ({ sandbox, files }) => {
  await files.write('a.txt', 'hello');
  expect((await runCli(sandbox, ['call', 'read_text_file', '{"path":"a.txt"}'])).stdout).toContain('1: hello');
  const { stdout } = await runCli(sandbox, ['call', 'read_text_file', '-', '--json'], { input: '{"path":"a.txt"}' });
  expect(JSON.parse(stdout).encoding).toBe('utf-8');
});

test('tools lists the chosen set', async ({ sandbox }) => {
  const { stdout } = await runCli(sandbox, ['tools', '--tools', 'search,create_file']);
  expect(stdout.match(/^\w+/gm)).toEqual(['create_file', 'find_files', 'replace_text', 'search_text']);
});

test('the token is the same each time, versioned and private', async ({ sandbox }) => {
  const [first, second] = await Promise.all([runCli(sandbox, ['token']), runCli(sandbox, ['token'])]);
  expect(first.stdout).toBe(second.stdout);
  expect(JSON.parse(await sandbox.folder.read('state/token.json'))).toEqual({ version: 1, token: first.stdout.trim() });
  expect((await stat(sandbox.stateFolder)).mode & 0o777).toBe(0o700);
});

for (const [args, message] of [
  [['call', 'read_text_file', '{"path":"nope"}'], 'NOT_FOUND: nope does not exist'],
  [['call', 'read_text_file', '{path'], 'INVALID_INPUT: The arguments are not JSON'],
  [['call', 'no_such_tool'], 'no tool called no_such_tool'],
  [['serve', 'nope', '--port', '0'], 'is not a folder'],
  [['serve', '--port', '0', '--host', '0.0.0.0'], 'loopback'],
  [['serve', '--port', 'eighty'], 'Use a number'],
  [['serve', '--port', '0', '--tools', 'serach'], 'serach is no tool or tool set'],
]) {
  test(`${args.join(' ')} fails and says why`, async ({ sandbox }) => {
    expect(await runCli(sandbox, args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  });
}
