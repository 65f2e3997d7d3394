import { describe, expect, test } from 'vitest';
import { useWindow } from '../support/editor';

const tree = {
  '.gitignore': 'out/\n*.log\n',
  '.git/HEAD': 'kiwi',
  'out/x.js': 'kiwi',
  'src/.ignore': '!keep.log',
  'src/a.txt': 'é kiwi\r\nlime\r\n',
  'src/drop.log': 'kiwi',
  'src/keep.log': 'kiwi',
  'src/picture.bin': 'kiwi\0',
  'src/wide.txt': Buffer.from('\ufeff字 kiwi', 'utf16le'),
  'drafts/note.txt': 'saved plum\n',
  'drafts/note.log': 'saved plum\n',
};

const shared = useWindow({
  async prepare({ folder }) {
    for (const top of ['disk', 'provided']) {
      for (const [name, content] of Object.entries(tree)) await folder.write(`${top}/${name}`, content);
    }
    const folders = [{ path: folder.path('disk') }, { uri: `harness:${folder.path('provided')}` }];
    await folder.write('both.code-workspace', JSON.stringify({ folders, settings: { 'files.autoSave': 'off' } }));
    return folder.path('both.code-workspace');
  },
});

describe.each(['disk', 'provided'])('in the %s folder', (workspaceId) => {
  const json = (tool, input) => shared.gateway.json(tool, { workspaceId, ...input });
  const paths = async (tool, input) => (await json(tool, input)).matches.map(({ path }) => path);

  test('files are found by glob, under the ignore files', async () => {
    expect(await paths('find_files', { pattern: '*.{js,log}' })).toEqual(['src/keep.log']);
    expect(await paths('find_files', { pattern: '*.log', path: 'src' })).toEqual(['src/keep.log']);
    expect(await paths('find_files', { pattern: '{*.js,HEAD}', includeIgnored: true })).toEqual(['out/x.js']);
  });

  test('text is searched', async () => {
    expect(await shared.gateway.call('search_text', { workspaceId, query: 'kiwi' })).toBe(
      'src/a.txt\n1:é kiwi\n2-lime\nsrc/keep.log\n1:kiwi\nsrc/wide.txt\n1:字 kiwi\n[totalMatches=3 truncated=false]',
    );
    expect(await paths('search_text', { query: '(?<=é )kiwi\\nlime', isRegex: true })).toEqual(['src/a.txt']);
    expect(await paths('search_text', { query: 'kiwi', path: 'out/x.js' })).toEqual(['out/x.js']);
    const bad = { workspaceId, query: '(', isRegex: true, pathPattern: 'none' };
    expect(await shared.gateway.fail('search_text', bad)).toMatch(/^INVALID_INPUT/);
  });

  test('text is replaced', async () => {
    await json('replace_text', { query: '(li)me', replacement: '$1lac\nrose', isRegex: true });
    expect(await shared.sandbox.folder.read(`${workspaceId}/src/a.txt`)).toBe('é kiwi\r\nlilac\r\nrose\r\n');
  });

  test("unsaved text is searched and replaced in place of the disk's", async () => {
    await shared.window.evaluate(async (vscode, name) => {
      const { uri } = vscode.workspace.workspaceFolders.find((folder) => folder.name === name);
      for (const file of ['drafts/note.log', 'drafts/note.txt']) {
        const editor = await vscode.window.showTextDocument(vscode.Uri.joinPath(uri, file), { preview: false });
        await editor.edit((edit) => edit.replace(new vscode.Range(0, 0, 0, 5), '新 typed'));
      }
    }, workspaceId);
    expect(await paths('search_text', { query: 'saved', includeIgnored: true })).toEqual([]);
    expect(await paths('search_text', { query: 'typed', includeIgnored: true })).toHaveLength(2);
    for (const more of [{}, { path: 'drafts/note.txt' }, { encoding: 'gbk' }]) {
      const { matches } = await json('search_text', { query: 'plum', ...more });
      expect(matches).toMatchObject([{ path: 'drafts/note.txt', lineText: '新 typed plum', columnNumber: 9 }]);
    }

    expect(await json('replace_text', { query: 'typed', replacement: 'ripe' })).toMatchObject({
      files: [{ unsaved: true }],
    });
    expect(await shared.window.evaluate((vscode) => vscode.window.activeTextEditor.document.getText())).toBe(
      '新 ripe plum\n',
    );
    expect(await shared.sandbox.folder.read(`${workspaceId}/drafts/note.txt`)).toBe('saved plum\n');
  });
});
