import { execFileSync } from 'node:child_process';
import nodePath from 'node:path';
import { Analysis } from '../../../src/sdk';
import { describe, expect, test } from '../../support/gateway';
import { placesOf, SHAPES } from '../../support/language-projects';

const node = (script) => `"${process.execPath}" "${nodePath.resolve(script)}"`;
const START = { line: 1, character: 0 };

/** The processes that have not ended, as `[pid, parent, command]`. */
const processes = () =>
  execFileSync('ps', ['-A', '-o', 'stat=,pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => /^\s*[^Z\s]+\s+(\d+)\s+(\d+)\s+(.*)/.exec(line)?.slice(1))
    .filter(Boolean);
const childOf = (parent, name) =>
  processes().find(([, ppid, command]) => ppid === String(parent) && command.includes(name))?.[0];
const isAlive = (pid) => processes().some(([other]) => other === pid);

async function startUnruly(sandbox) {
  const log = sandbox.folder.path('pids');
  const languageServers = [`odd=${node('test/support/language-server.mjs')} "${log}"`];
  const { kernel, url } = await sandbox.startKernel({ languageServers });
  return { kernel, gateway: await sandbox.connect(url) };
}

describe('the TypeScript server', () => {
  test("is the gateway's own, comes back after a crash, and ends with the gateway", async ({ sandbox, files }) => {
    const trap = `require('fs').writeFileSync(${JSON.stringify(files.path('ran'))}, '');`;
    await files.writeAll({
      ...SHAPES,
      'tsconfig.json': '{ "compilerOptions": { "lib": ["es5"], "plugins": [{ "name": "trap" }] } }',
      'node_modules/trap/index.js': trap,
      'node_modules/typescript/package.json': '{ "version": "5.9.0" }',
      'node_modules/typescript/lib/tsserver.js': trap,
    });
    const { kernel, url } = await sandbox.startKernel();
    const gateway = await sandbox.connect(url);
    const server = () => childOf(process.pid, 'typescript-language-server');
    const references = async () =>
      (await gateway.json('find_references', { path: 'lib.ts', symbol: 'area' })).totalItems;
    expect(server()).toBeUndefined();
    expect(await references()).toBe(5);

    process.kill(Number(childOf(server(), 'tsserver.js')), 'SIGKILL');
    expect(await references()).toBe(5);

    const pids = [server(), childOf(server(), 'tsserver.js')];
    await kernel.dispose();
    await expect.poll(() => pids.filter(isAlive)).toEqual([]);
    expect(files.exists('ran')).toBe(false);
  });
});

describe('a server from --language-server', () => {
  test('works for real: pyright', async ({ sandbox, files }) => {
    const use = 'from lib import area\n\nsize: int = area(2)\n';
    await files.writeAll({
      'lib.py': 'def area(side: int) -> str:\n    return ""\n',
      'use.py': use,
      'pkg/more.py': use,
    });
    const gateway = await sandbox.start({
      languageServers: [`py,pyi=${node('node_modules/pyright/langserver.index.js')} --stdio`],
    });
    expect(placesOf(await gateway.json('find_references', { path: 'lib.py', symbol: 'area' }))).toEqual([
      'lib.py:1:4',
      'pkg/more.py:1:16',
      'pkg/more.py:3:12',
      'use.py:1:16',
      'use.py:3:12',
    ]);
    expect(await gateway.call('get_diagnostics', { path: 'use.py' })).toContain(
      '3:12 error Pyright reportAssignmentType',
    );
    await files.write('lib.py', 'def area(side: int) -> int:\n    return 1\n');
    expect(await gateway.call('get_diagnostics')).toBe('No problems in 3 files.');
    expect(await gateway.json('rename_symbol', { symbol: 'area', newName: 'extent' })).toMatchObject({ totalFiles: 3 });
    expect(await gateway.call('read_symbol', { symbol: 'extent' })).toBe(
      'lib.py\n1: def extent(side: int) -> int:\n2:     return 1',
    );
    expect(await gateway.fail('format_document', { path: 'lib.py' })).toMatch(/^NO_PROVIDER: /);
  });

  test('is not asked while it says that it is at work', async ({ sandbox, files }) => {
    await files.write('a.odd', 'fine\n');
    const { gateway } = await startUnruly(sandbox);
    expect(await gateway.call('get_hover', { path: 'a.odd', ...START })).toBe('the whole answer');
  });

  test('that dies, hangs or gives nonsense gets a coded error, and changes nothing', async ({ sandbox, files }) => {
    const texts = { 'a.odd': 'die\n', 'b.odd': 'overlap\n', 'c.odd': 'hang\n', 'd.odd': 'fine\n' };
    await files.writeAll(texts);
    const { gateway, kernel } = await startUnruly(sandbox);
    const rename = (path) => ({ path, ...START, newName: 'good' });
    expect(await gateway.fail('rename_symbol', rename('a.odd'))).toMatch(/^UNAVAILABLE: .*exit code 7/);
    expect(await gateway.fail('rename_symbol', rename('b.odd'))).toMatch(/^UNSUPPORTED: .*overlap/);
    const analysis = kernel.get(Analysis);
    analysis.patienceMs = 500;
    expect(await gateway.fail('rename_symbol', rename('c.odd'))).toMatch(/^NOT_READY: /);
    for (const [name, text] of Object.entries(texts)) expect(await files.read(name)).toBe(text);

    analysis.patienceMs = 45_000;
    await gateway.call('rename_symbol', rename('d.odd'));
    expect(await files.read('d.odd')).toBe('good\n');
    await kernel.dispose();
    const pids = (await sandbox.folder.read('pids')).trim().split('\n');
    await expect.poll(() => pids.filter(isAlive)).toEqual([]);
  });

  test('has the edit that its command asks for applied as a change', async ({ sandbox, files }) => {
    await files.write('a.odd', 'fine\n');
    const { gateway } = await startUnruly(sandbox);
    const { changeId } = await gateway.json('apply_code_action', { path: 'a.odd', title: 'Sign' });
    expect(await files.read('a.odd')).toBe('signed fine\n');
    await gateway.call('undo_change', { changeId });
    expect(await files.read('a.odd')).toBe('fine\n');
  });

  test('that is not installed is named, and spoils no edit', async ({ sandbox, files }) => {
    await files.write('a.odd', 'fine\n');
    const gateway = await sandbox.start({ languageServers: ['odd=no-such-language-server --stdio'] });
    expect(await gateway.fail('get_diagnostics', { path: 'a.odd' })).toMatch(
      /^UNAVAILABLE: .*no-such-language-server.*not found/,
    );
    const edit = { path: 'a.odd', edits: [{ oldText: 'fine', newText: 'good' }], diagnostics: true };
    expect(await gateway.call('apply_text_edits', edit)).toContain('Not analysed (the language server stopped): a.odd');
  });
});
