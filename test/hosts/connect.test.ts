import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { CLIENTS } from '../../src/hosts/node/connect/clients';
import { fileOf } from '../../src/hosts/node/connect/connect';
import { runCli } from '../support/cli';
import { expect, test } from '../support/gateway';

const USER_URL = 'http://127.0.0.1:21080/mcp';
const url = `${USER_URL}?workspace=demo`;
const parse = (file, text) => (file.endsWith('.toml') ? parseToml(text) : parseJson(text));

const PROJECT_FILES = [
  ['vscode', '.vscode/mcp.json', 'servers', { type: 'http', url }],
  ['claude-code', '.mcp.json', 'mcpServers', { type: 'http', url }],
  ['codex', '.codex/config.toml', 'mcp_servers', { url }],
  ['cursor', '.cursor/mcp.json', 'mcpServers', { url }],
  ['gemini', '.gemini/settings.json', 'mcpServers', { type: 'http', url }],
  ['copilot-cli', '.github/mcp.json', 'mcpServers', { type: 'http', url, tools: ['*'] }],
];

for (const [client, file, root, entry] of PROJECT_FILES) {
  test(`${client} gets its entry once, and never the token, in ${file}`, async ({ sandbox, files }) => {
    await runCli(sandbox, ['connect', client]);
    expect(parse(file, await files.read(file))).toEqual({ [root]: { 'workspace-gateway': entry } });

    await runCli(sandbox, ['connect', client, '--require-token']);
    const text = await files.read(file);
    expect(parse(file, text)[root]['workspace-gateway']).toMatchObject(entry);
    expect(text).toMatch(/WORKSPACE_GATEWAY_TOKEN|\$\{input:/);
    expect(text).not.toContain((await runCli(sandbox, ['token'])).stdout.trim());
    expect((await runCli(sandbox, ['connect', client, '--require-token'])).stdout).toContain('is up to date');
    expect(await files.read(file)).toBe(text);
  });
}

test("other entries, comments, line ends, a BOM and the user's own fields stay", async ({ sandbox, files }) => {
  const lines = (entry) =>
    [
      '\ufeff{',
      '\t// mine',
      '\t"servers": {',
      '\t\t"other": { "command": "x" }, // keep',
      ...entry,
      '\t},',
      '}',
      '',
    ].join('\r\n');
  const entry = (address) => [
    '\t\t"workspace-gateway": {',
    '\t\t\t"type": "http",',
    `\t\t\t"url": "${address}",`,
    '\t\t\t"dev": true',
    '\t\t}',
  ];
  await files.write('.vscode/mcp.json', lines(entry('http://old')));
  await runCli(sandbox, ['connect', 'vscode']);
  expect(await files.read('.vscode/mcp.json')).toBe(lines(entry(url)));

  await files.write('.vscode/mcp.json', lines([]));
  await runCli(sandbox, ['connect', 'vscode']);
  const text = await files.read('.vscode/mcp.json');
  expect(Object.keys(parseJson(text.slice(1)).servers).sort()).toEqual(['other', 'workspace-gateway']);
  expect(text).toMatch(/^\ufeff\{\r\n\t\/\/ mine\r\n[^]*\}, \/\/ keep\r\n/);
});

test('a TOML table is changed in place, with the comments around it', async ({ sandbox, files }) => {
  const config = (address) =>
    `# top\nmodel = "m"\n\n[mcp_servers."workspace-gateway"] # ours\nurl = "${address}" # where\ntool_timeout_sec = 90\n\n[mcp_servers.other]\nurl = "http://other"\n`;
  await files.write('.codex/config.toml', config('http://old'));
  await runCli(sandbox, ['connect', 'codex']);
  expect(await files.read('.codex/config.toml')).toBe(config(url));
});

for (const [client, file, content] of [
  ['claude-code', '.mcp.json', '{\n"mcpServers": {'],
  ['claude-code', '.mcp.json', '{ "mcpServers": [] }'],
  ['codex', '.codex/config.toml', '[broken'],
  ['codex', '.codex/config.toml', 'mcp_servers = { other = { url = "x" } }'],
  ['codex', '.codex/config.toml', '[mcp_servers]\nworkspace-gateway = { url = "x" }'],
]) {
  test(`${JSON.stringify(content)} is refused and left as it is`, async ({ sandbox, files }) => {
    await files.write(file, content);
    expect(await runCli(sandbox, ['connect', client])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('was left as it is'),
    });
    expect(await files.read(file)).toBe(content);
  });
}

test("the user's file gets the token itself, and becomes private", async ({ sandbox }) => {
  await sandbox.folder.write('home/.claude.json', '{ "theme": "dark" }');
  await runCli(sandbox, ['connect', 'claude-code', '--scope', 'user', '--require-token']);
  const headers = { Authorization: `Bearer ${(await runCli(sandbox, ['token'])).stdout.trim()}` };
  expect(JSON.parse(await sandbox.folder.read('home/.claude.json'))).toEqual({
    theme: 'dark',
    mcpServers: { 'workspace-gateway': { type: 'http', url: USER_URL, headers } },
  });
  expect((await stat(sandbox.folder.path('home/.claude.json'))).mode & 0o077).toBe(0);
});

test('Claude Desktop gets the bridge in the state folder; --print writes no settings', async ({ sandbox }) => {
  const { stdout } = await runCli(sandbox, ['connect', 'claude-desktop', '--print', '--port', '4000']);
  const args = [sandbox.folder.path('state/bridge.cjs'), '--port', '4000'];
  expect(JSON.parse(stdout).mcpServers['workspace-gateway']).toEqual({ command: process.execPath, args });
  expect([sandbox.folder.exists('state/bridge.cjs'), sandbox.folder.exists('home')]).toEqual([true, false]);
  expect((await runCli(sandbox, ['connect', 'claude-desktop', '--scope', 'project'])).stderr).toContain(
    'no project file',
  );
});

test('an entry that could never connect is not written', async ({ sandbox, files }) => {
  expect((await runCli(sandbox, ['connect', 'cursor', '--port', '0'])).stderr).toMatch(/^INVALID_INPUT: Port 0/);
  expect((await runCli(sandbox, ['connect', 'cursor', '--host', '0.0.0.0'])).stderr).toContain('only on loopback');
  expect(await files.list()).toEqual([]);
  const inHome = { client: CLIENTS.cursor, project: { folder: homedir(), name: 'me' } };
  expect(() => fileOf(inHome)).toThrow('Use the user scope');
});
