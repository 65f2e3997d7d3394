import { execFile } from 'node:child_process';
import { cp, readFile, stat } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import JSZip from 'jszip';
import { startProgram } from '../../src/scripts/harness/programs';
import { expect, test } from '../support/gateway';

const INSTALL = { timeout: 600_000 };
// Without what `npm run` and vitest set, as in a user's own shell.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV|VITEST)/.test(name)));
const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;

async function installAndUse(sandbox, source) {
  const { folder, files } = sandbox;
  await folder.write('user/package.json', '{}');
  await run(folder.path('user'), 'npm', 'install', source);
  await files.write('a.ts', 'export function area(): number {\n  return "wide";\n}\n');
  const served = startProgram(folder.path('user/node_modules/.bin/workspace-gateway'), ['serve', '--port', '0'], {
    cwd: files.root,
    env: { ...env, WORKSPACE_GATEWAY_HOME: sandbox.stateFolder },
  });
  sandbox.defer(() => served.stop());
  const [, mcpUrl, webUrl] = await served.printed(/^(\S+)\n(\S+)\n/);

  const gateway = await sandbox.connect(mcpUrl);
  expect(await gateway.call('search_text', { query: 'wide' })).toContain('a.ts');
  expect(await gateway.call('get_diagnostics', { path: 'a.ts' })).toContain('not assignable');
  const headers = { Authorization: `Bearer ${new URL(webUrl).searchParams.get('token')}` };
  const page = await (await fetch(new URL('./', webUrl), { headers })).text();
  const script = await fetch(new URL(/<script[^>]+src="([^"]+)"/.exec(page)[1], webUrl), { headers });
  expect(script.headers.get('Content-Type')).toContain('javascript');
}

test(
  "the npm package serves tools, a language server and the web UI from npm pack's tarball",
  INSTALL,
  async ({ sandbox }) => {
    // The build is already there, and other tests are using it.
    const [{ filename }] = JSON.parse(
      await run('.', 'npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', sandbox.folder.root),
    );
    await installAndUse(sandbox, sandbox.folder.path(filename));
  },
);

test('and from a git URL', INSTALL, async ({ sandbox }) => {
  const repository = sandbox.folder.path('repository');
  const tracked = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  const gone = await run('.', 'git', 'ls-files', '-z', '--deleted');
  for (const file of tracked.split('\0').filter((name) => !gone.split('\0').includes(name)))
    await cp(file, `${repository}/${file}`);
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Test');
  await installAndUse(sandbox, `git+${pathToFileURL(repository)}`);
});

test('the VSIX is small, and has its icon, notices, ripgrep, web UI and reference, but no language server', async () => {
  const file = 'dist/workspace-gateway.vsix';
  expect((await stat(file)).size).toBeLessThan(8 * 1024 * 1024);
  const vsix = await JSZip.loadAsync(await readFile(file));
  const wanted = ['docs/images/icon.png', 'dist/bin/rg', 'dist/web/index.html', 'dist/docs/index.html'];
  expect(Object.keys(vsix.files)).toEqual(expect.arrayContaining(wanted.map((name) => `extension/${name}`)));
  expect(Object.keys(vsix.files).filter((name) => /node_modules|\.map$|tsserver/.test(name))).toEqual([]);
  const notices = await vsix.file('extension/dist/THIRD-PARTY-NOTICES.md').async('string');
  for (const name of ['koa', 'react', 'ripgrep']) expect(notices).toMatch(new RegExp(`^## .*${name}`, 'm'));
});
