import { afterAll } from 'vitest';
import { launchBrowser } from '../../../src/scripts/harness/browser';
import { Folder } from '../../../src/scripts/harness/folder';
import { serve } from '../../../src/scripts/harness/serve';
import { test as withSandbox, expect } from '../../support/gateway';

export { expect };

let launched;
afterAll(async () => (await launched)?.close());

/** The web UI as a person finds their way around it. */
export class WebUi {
  constructor(page) {
    this.page = page;
    this.list = page.getByRole('grid');
    this.viewer = page.getByRole('tabpanel');
    this.editor = this.viewer.locator('.cm-content');
  }

  entry = (name) => this.list.locator('.entry', { has: this.page.getByText(name, { exact: true }) });
  button = (name, scope = this.page) => scope.getByRole('button', { name, exact: true });
  folder = (name) => this.page.getByRole('treeitem', { name: new RegExp(`^${name}( local| remote)?$`) });
  names = () => this.list.locator('.entry-name').allTextContents();
  selected = () => this.list.locator('[aria-selected=true] .entry-name').allTextContents();
  lines = () => this.editor.locator('.cm-line').allTextContents();
  sees = (text) => this.page.getByText(text).filter({ visible: true }).first().waitFor();
  open = (name) => this.entry(name).dblclick();
  answer = (name) => this.button(name, this.page.getByRole('dialog')).click();
  choose = (name) => this.page.getByRole('menuitem', { name, exact: true }).click();

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async menu(entry, item) {
    await this.entry(entry).click({ button: 'right' });
    await this.choose(item);
  }

  /** Types into the field that appears for a name, and accepts it. */
  async name(text) {
    await this.page.getByRole('textbox', { name: 'Name', exact: true }).waitFor();
    await this.page.keyboard.type(text);
    await this.press('Enter');
  }

  async append(text) {
    await this.editor.click();
    await this.press('Control+End');
    await this.page.keyboard.type(text);
  }

  async upload(paths, item = 'Upload files…') {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button('Upload').click();
    await this.choose(item);
    await (await chooser).setFiles(paths);
  }

  /** Drops files or folders from the disk, as from a desktop's file manager. */
  async drop(paths, onto) {
    const { x, y, width, height } = await onto.boundingBox();
    const session = await this.page.context().newCDPSession(this.page);
    const drag = { x: x + width / 2, y: y + height / 2, data: { items: [], files: paths, dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, ...drag });
  }

  async download(start) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), start()]);
    return download;
  }
}

/**
 * `start(files, options)` fills the workspace `demo`, runs `serve` on it with a home folder of its own, and opens the
 * page. The result also has `served`, `home` and `agent`, an MCP client. An error on the page fails the test.
 */
export const test = withSandbox.extend({
  start: async ({ sandbox, files }, use) => {
    const errors = [];
    await use(async (content = {}, { via = (url) => url, ...options } = {}) => {
      const home = new Folder(sandbox.folder.path('home'));
      await Promise.all([files.writeAll(content), home.write('/')]);
      const served = await serve(sandbox.stateFolder, [files.root], { HOME: home.root, SHELL: '/bin/bash' });
      sandbox.defer(() => served.stop());
      const browser = await (launched ??= launchBrowser());
      const permissions = ['clipboard-read', 'clipboard-write'];
      const context = await browser.newContext({
        viewport: { width: 1400, height: 860 },
        locale: 'en-US',
        permissions,
        ...options,
      });
      sandbox.defer(() => context.close());
      const page = await context.newPage();
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
      await page.goto(await via(served.webUrl));
      await page.locator('.entries-frame:not(:has(.loading))').waitFor();
      return Object.assign(new WebUi(page), { served, home, agent: await sandbox.connect(served.mcpUrl) });
    });
    expect(errors).toEqual([]);
  },
});

/** A PNG of one pixel. */
export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
