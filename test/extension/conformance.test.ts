import { execFile } from 'node:child_process';
import nodePath from 'node:path';
import { promisify } from 'node:util';
import { pluginModules } from '../../src/plugins';
import { CLI } from '../../src/scripts/harness/serve';
import { definePlugin, defineTool, z } from '../../src/sdk';
import { describe, expect, test } from '../support/gateway';

async function run(script, args, options) {
  const path = nodePath.resolve('node_modules/@modelcontextprotocol', script);
  const finished = promisify(execFile)(process.execPath, [path, ...args], options);
  return (await finished.catch((error) => Promise.reject(new Error(error.stdout + error.stderr)))).stdout;
}

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==';

/** The scenarios call tools of fixed names, so these go through the gateway beside its own. */
const FIXTURES = {
  test_simple_text: {},
  test_image_content: { image: () => ({ data: PIXEL, mimeType: 'image/png' }) },
  test_error_handling: { run: (_input, _services, call) => Promise.reject(call.error('UNSUPPORTED', 'As asked.')) },
  test_tool_with_progress: {
    async run(_input, _services, { progress }) {
      for (const step of ['first', 'second', 'third']) progress(step);
      return {};
    },
  },
};
const plain = { summary: 'A fixture.', effect: 'read', input: {}, output: z.object({}), examples: [] };
const plugins = {
  ...pluginModules,
  'plugins/fixtures/plugin.ts': { default: definePlugin({ name: 'fixtures', summary: 'For the scenarios.' }) },
  ...Object.fromEntries(
    Object.entries(FIXTURES).map(([name, own]) => [
      `plugins/fixtures/tools/${name}.ts`,
      { default: defineTool({ ...plain, name, run: () => ({}), text: () => 'Done.', ...own }) },
    ]),
  ),
};

// The others are of prompts, logging, completion, sampling, elicitation, subscriptions, resumable streams, content
// types that no tool gives, and resources at fixed URIs.
test.for([
  'server-initialize',
  'ping',
  'tools-list',
  'tools-call-simple-text',
  'tools-call-image',
  'tools-call-error',
  'tools-call-with-progress',
  'resources-list',
  'server-sse-multiple-streams',
  'dns-rebinding-protection',
])('passes the official scenario %s', async (scenario, { sandbox }) => {
  const { url } = await sandbox.startKernel({ plugins });
  const args = ['server', '--url', url, '--scenario', scenario];
  expect(await run('conformance/dist/index.js', args, { cwd: sandbox.folder.root })).toMatch(
    /Passed: ([1-9]\d*)\/\1, 0 failed/,
  );
});

describe.each(['http', 'stdio'])("MCP Inspector's command line, over %s", (transport) => {
  test('lists tools, calls one and reads a resource', async ({ sandbox, files }) => {
    await files.write('a.txt', 'hello');
    const target =
      transport === 'http'
        ? [(await sandbox.startKernel()).url, '--transport', 'http']
        : ['-e', `WORKSPACE_GATEWAY_HOME=${sandbox.stateFolder}`, process.execPath, CLI, 'stdio', files.root];
    // It looks for its own package.json from the current folder.
    const cwd = 'node_modules/@modelcontextprotocol/inspector-cli/build';
    const inspect = async (method, ...args) =>
      JSON.parse(await run('inspector-cli/build/cli.js', ['--cli', ...target, '--method', method, ...args], { cwd }));
    expect((await inspect('tools/list')).tools.map(({ name }) => name)).toContain('read_text_file');
    const called = await inspect('tools/call', '--tool-name', 'read_text_file', '--tool-arg', 'path=a.txt');
    expect(called.content[0].text).toContain('1: hello');
    expect((await inspect('resources/read', '--uri', 'workspace://demo/a.txt')).contents[0].text).toBe('hello');
  });
});
