import { chmod, symlink } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { build } from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { Folder } from '../../src/scripts/harness/folder';
import { useWindow } from '../support/editor';
import { fileSystemContract } from '../support/file-system-contract';
import { snapshot } from '../support/snapshot';

// One folder is opened through a link, and one comes from a file system provider.
const shared = useWindow({
  settings: {
    'editor.formatOnSave': true,
    'files.trimTrailingWhitespace': true,
    'files.insertFinalNewline': true,
    'files.watcherExclude': { '**': true },
  },
  async prepare({ folder }) {
    await symlink('demo', folder.path('alias'));
    const folders = [
      { name: 'disk', path: folder.path('alias') },
      { name: 'provided', uri: `harness:${folder.path('provided')}` },
    ];
    await folder.writeAll({ 'provided/': '', 'both.code-workspace': JSON.stringify({ folders }) });
    return folder.path('both.code-workspace');
  },
});

const call = (tool, input) => shared.gateway.json(tool, { workspaceId: 'disk', ...input });
const edit = (path, oldText, newText) => call('apply_text_edits', { path, edits: [{ oldText, newText }] });
const undo = ({ changeId }) => shared.gateway.json('undo_change', { changeId });

/** Opens a file as the user would, and types at its end. */
function open(name, { typed = '', tab = true, encoding } = {}) {
  return shared.window.evaluate(
    async ({ Uri, window, workspace }, { name, typed, tab, encoding }) => {
      const uri = Uri.joinPath(workspace.workspaceFolders[0].uri, name);
      const document = await workspace.openTextDocument(uri, { encoding });
      const editor = tab && (await window.showTextDocument(document, { preview: false }));
      if (typed) await editor.edit((builder) => builder.insert(document.positionAt(1e9), typed));
    },
    { name, typed, tab, encoding },
  );
}

function shown(name) {
  return shared.window.evaluate(({ workspace }, name) => {
    const document = workspace.textDocuments.find(({ uri }) => uri.path.endsWith(`/alias/${name}`));
    return document && { text: document.getText(), dirty: document.isDirty, encoding: document.encoding };
  }, name);
}

const tabs = () =>
  shared.window.evaluate(({ window }) =>
    window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ input }) => input.uri.path.split('/alias/')[1])),
  );

describe('a file with unsaved text', () => {
  test('is edited in the editor, stays unsaved, and the edit can be undone', async () => {
    await shared.files.write('draft.txt', 'one\r\n');
    await open('draft.txt', { typed: 'two' });
    const change = await edit('draft.txt', 'one\ntwo', 'ONE\nand\ntwo');
    expect(change.files).toMatchObject([{ unsaved: true }]);
    expect(await shown('draft.txt')).toMatchObject({ text: 'ONE\r\nand\r\ntwo', dirty: true });
    expect(await shared.files.read('draft.txt')).toBe('one\r\n');
    await undo(change);
    expect(await shown('draft.txt')).toMatchObject({ text: 'one\r\ntwo', dirty: true });
    const input = { workspaceId: 'disk', path: 'draft.txt', edits: [{ oldText: 'one', newText: 'ONE' }] };
    expect(await shared.gateway.call('apply_text_edits', input)).toContain('stays unsaved');
  });

  test('is not overwritten or deleted, nor is its folder', async () => {
    await shared.files.writeAll({ 'notes/a.txt': 'one\n', 'other.txt': '' });
    await open('notes/a.txt', { typed: 'two' });
    for (const [tool, input] of [
      ['write_text_file', { path: 'notes/a.txt', content: '' }],
      ['delete_entry', { path: 'notes' }],
      ['move_entry', { fromPath: 'other.txt', toPath: 'notes/a.txt', overwrite: true }],
    ]) {
      await expect(call(tool, input)).rejects.toThrow('UNSAVED_CHANGES');
    }
  });

  test('keeps its tab and its text when a patch edits and moves it', async () => {
    await shared.files.write('from.txt', 'one\n');
    await open('from.txt', { typed: 'two' });
    const patch = '*** Begin Patch\n*** Update File: from.txt\n*** Move to: moved/to.txt\n-one\n+ONE\n*** End Patch';
    const change = await call('apply_patch', { patch });
    expect(await shown('moved/to.txt')).toMatchObject({ text: 'ONE\ntwo', dirty: true });
    await expect.poll(tabs).toContain('moved/to.txt');
    expect((await undo(change)).files).toMatchObject([{ path: 'from.txt', unsaved: true }]);
    expect(await shown('from.txt')).toMatchObject({ text: 'one\ntwo', dirty: true });
    expect(await shared.files.read('from.txt')).toBe('one\n');
  });
});

describe('an open file without unsaved text', () => {
  test.for([true, false])('is current at once, and is not formatted (tab: %s)', async (tab) => {
    const name = `uneven-${tab}.json`;
    await shared.files.write(name, '{"a":   1,  \n"b":2}');
    await open(name, { tab });
    await edit(name, '1', '3');
    expect(await shown(name)).toEqual({ text: '{"a":   3,  \n"b":2}', dirty: false, encoding: 'utf8' });
    const second = await edit(name, ',  \n"b":2', ',  \n"b":4');
    expect((await shown(name)).text).toBe('{"a":   3,  \n"b":4}');
    expect(await shared.files.read(name)).toBe('{"a":   3,  \n"b":4}');
    await undo(second);
    expect((await shown(name)).text).toBe('{"a":   3,  \n"b":2}');
  });

  test.for([
    ['gbk', (text) => iconv.encode(text, 'gbk')],
    ['utf16le', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['utf8bom', (text) => Buffer.from(`\ufeff${text}`)],
  ])('stays %s in the editor and on the disk', async ([encoding, save]) => {
    await shared.files.write(encoding, save('// 你好\nn = 1\n'));
    await open(encoding, { encoding });
    await edit(encoding, '1', '2');
    expect(await shown(encoding)).toEqual({ text: '// 你好\nn = 2\n', dirty: false, encoding });
    expect(await shared.files.bytes(encoding)).toEqual(save('// 你好\nn = 2\n'));
  });

  test("has the edit on the editor's undo stack, and saves afterwards with no conflict", async () => {
    await shared.files.write('stack.txt', 'one\n');
    await open('stack.txt');
    await edit('stack.txt', 'one', 'three');
    await shared.window.command('undo');
    await expect.poll(() => shown('stack.txt')).toMatchObject({ text: 'one\n', dirty: true });
    await shared.window.command('workbench.action.files.save');
    await expect.poll(() => shared.files.read('stack.txt')).toBe('one\n');
  });

  test('keeps its tab when its folder is renamed', async () => {
    await shared.files.write('old/a.txt', 'one\n');
    await open('old/a.txt');
    await call('rename_entry', { fromPath: 'old', toPath: 'new' });
    await expect.poll(tabs).toContain('new/a.txt');
    expect(await tabs()).not.toContain('old/a.txt');
  });
});

describe('a folder from a file system provider', () => {
  test('takes changes of every kind, and undoes them', async () => {
    const provided = new Folder(shared.sandbox.folder.path('provided/work'));
    await provided.writeAll({ 'a.txt': 'one\r\n', 'dir/b.txt': 'B' });
    await shared.files.write('sent/go.sh', 'ls');
    await chmod(shared.files.path('sent/go.sh'), 0o755);
    const before = [snapshot(provided.root), snapshot(shared.files.path('sent'))];
    const changes = [];
    for (const [tool, input] of [
      ['write_text_file', { path: 'work/new/c.txt', content: 'C' }],
      ['apply_text_edits', { path: 'work/a.txt', edits: [{ oldText: 'one', newText: 'one\ntwo' }] }],
      ['copy_entry', { fromPath: 'work/dir', toPath: 'work/copy' }],
      ['rename_entry', { fromPath: 'work/copy', toPath: 'work/renamed' }],
      ['delete_entry', { path: 'work/dir' }],
      ['copy_entry', { fromWorkspaceId: 'disk', fromPath: 'sent', toPath: 'work/received' }],
      ['move_entry', { fromPath: 'work/new', toWorkspaceId: 'disk', toPath: 'sent/back' }],
    ]) {
      changes.unshift(await call(tool, { workspaceId: 'provided', ...input }));
    }
    expect(await provided.list()).toEqual(['a.txt', 'received', 'received/go.sh', 'renamed', 'renamed/b.txt']);
    expect([await provided.read('a.txt'), await shared.files.read('sent/back/c.txt')]).toEqual(['one\r\ntwo\r\n', 'C']);
    for (const change of changes) await undo(change);
    expect([snapshot(provided.root), snapshot(shared.files.path('sent'))]).toEqual(before);
  });

  let code;
  beforeAll(async () => {
    const rolldownOptions = { external: ['vscode'], output: { format: 'cjs' } };
    const options = { ssr: 'test/support/file-system-in-window.ts', write: false, rolldownOptions };
    [{ code }] = (await build({ configFile: false, logLevel: 'error', build: options })).output;
  });

  test.for(Object.keys(fileSystemContract))('%s', async (name) => {
    await shared.sandbox.folder.write(`provided/${name}/`);
    const root = `harness://${shared.sandbox.folder.path(`provided/${name}`)}`;
    const checking = shared.window.evaluate(
      (vscode, { code, name, root }) => {
        const exports = {};
        new Function('exports', 'require', code)(exports, (id) =>
          id === 'vscode' ? vscode : process.getBuiltinModule(id),
        );
        return exports.check(name, root);
      },
      { code, name, root },
    );
    await expect(checking).resolves.toBeUndefined();
  });
});
