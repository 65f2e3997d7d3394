import { execFileSync } from 'node:child_process';
import { cp, readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { Folder } from '../../src/scripts/harness/folder';
import { useWindow } from '../support/editor';

const SETTING = 'workspaceWebGateway.mcp';
const shared = useWindow({
  prepare: ({ files }) => cp('node_modules/koa', files.root, { recursive: true, dereference: true }),
});
const attempt = async (tool, input) => (await shared.gateway.attempt(tool, input)).text;

test('a client that has only the URL explores, searches, reads and edits a real package', async () => {
  const { gateway, files } = shared;
  const path = 'lib/application.js';
  expect(await gateway.call('directory_tree')).toContain('application.js');
  expect(await gateway.call('search_text', { query: 'class Application extends' })).toContain(path);
  expect(await gateway.call('read_text_file', { path })).toContain('class Application');
  const before = await files.read(path);
  await gateway.call('apply_text_edits', { path, edits: [{ oldText: 'class Application', newText: 'class App' }] });
  expect(await files.read(path)).toBe(before.replace('class Application', 'class App'));
});

test('the log has a line for each call', async () => {
  await attempt('read_binary_file', { path: 'missing' });
  const log = () =>
    execFileSync('grep', ['-rh', 'read_binary_file', shared.editor.folder.path('data/logs')]).toString();
  await expect.poll(log).toMatch(/agent read_binary_file [\d.]+ ms NOT_FOUND/);
});

test('startMcpServer copies the URL', async () => {
  await shared.window.command('workspaceWebGateway.startMcpServer');
  expect(await shared.window.evaluate((vscode) => vscode.env.clipboard.readText())).toBe(shared.editor.mcpUrl);
});

test("a workspace's own settings can narrow access, and never widen it", async () => {
  const { window, files, sandbox } = shared;
  await sandbox.folder.write('beside/a.txt', 'beside');
  const beside = { path: sandbox.folder.path('beside/a.txt') };
  const user = { readOnly: true, deny: ['LICENSE'], tools: 'fs' };
  for (const [key, value] of Object.entries(user)) await window.configure(`${SETTING}.${key}`, value);
  const wider = { readOnly: false, deny: ['package.json'], tools: 'all', extraRoots: [sandbox.folder.root] };
  const settings = Object.entries(wider).map(([key, value]) => [`${SETTING}.${key}`, value]);
  await files.write('.vscode/settings.json', JSON.stringify(Object.fromEntries(settings)));

  await expect.poll(() => attempt('read_text_file', { path: 'package.json' })).toMatch(/^DENIED/);
  expect(await attempt('read_text_file', { path: 'LICENSE' })).toMatch(/^DENIED/);
  expect(await attempt('create_file', { path: 'new.txt' })).toMatch(/^DENIED/);
  expect(await attempt('search_text', { query: 'koa' })).toMatch(/^DENIED/);
  expect(await attempt('read_text_file', beside)).toMatch(/^OUTSIDE_WORKSPACE/);

  await window.configure(`${SETTING}.extraRoots`, [sandbox.folder.path('beside')]);
  await expect.poll(() => attempt('read_text_file', beside)).toMatch(/^1: beside/);
});

test("connectClient writes the chosen client's file", async () => {
  const { window, files, editor } = shared;
  const done = window.command('workspaceWebGateway.connectClient');
  await window.page.getByRole('option', { name: 'Claude Code' }).click();
  await window.page.getByRole('option', { name: /^demo/ }).click();
  await done;
  expect(JSON.parse(await files.read('.mcp.json')).mcpServers['workspace-gateway'].url).toBe(
    `${editor.mcpUrl}?workspace=demo`,
  );
});

test('openToolReference opens the reference, whose search works offline', async () => {
  const { window, editor } = shared;
  const [page] = await Promise.all([
    editor.context.waitForEvent('page'),
    window.command('workspaceWebGateway.openToolReference'),
  ]);
  await page.waitForURL(/\/docs\/$/);
  await page.locator('#tsd-search-trigger').click();
  await page.locator('#tsd-search-input').fill('apply_patch');
  await page.locator('#tsd-search-results a', { hasText: 'Tools/apply_patch' }).first().click();
  await expect.poll(() => page.locator('.col-content').innerText()).toContain('Common errors');
});

test('the reference has no broken link', async () => {
  const site = new Folder('dist/docs');
  const pages = new Map();
  for (const name of (await site.list()).filter((file) => file.endsWith('.html')))
    pages.set(name, await readFile(site.path(name), 'utf8'));
  expect(pages.size).toBeGreaterThan(100);
  const broken = [...pages].flatMap(([name, html]) =>
    [...html.matchAll(/<(?:a|img|link|script) [^>]*?(?:href|src)="(?!https?:)([^"]+)"/g)].flatMap(([, link]) => {
      const { pathname, hash } = new URL(link, `file:///${name}`);
      const target = decodeURIComponent(pathname.slice(1));
      const found = hash
        ? pages.get(target)?.includes(`id="${decodeURIComponent(hash.slice(1))}"`)
        : site.exists(target);
      return found ? [] : [`${name}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});
