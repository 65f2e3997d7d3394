import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { useWindow } from '../support/editor';

const shared = useWindow({
  files: { 'a.json': '{ "n": 1 }\r\n', 'gbk.txt': iconv.encode('// 你好\n', 'gbk') },
  async prepare({ folder, files }) {
    await folder.writeAll({
      'virtual/.gitignore': 'out/\n',
      'virtual/out/x.js': '',
      'virtual/src/a.json': iconv.encode('\ufeff{ "é": [1] }\n', 'utf-16le'),
    });
    const folders = [{ path: files.root }, { name: 'virtual', uri: `harness:${folder.path('virtual')}` }];
    await folder.write('both.code-workspace', JSON.stringify({ folders }));
    return folder.path('both.code-workspace');
  },
});

function typeInto(uri, text) {
  return shared.window.evaluate(
    async (vscode, sent) => {
      const editor = await vscode.window.showTextDocument(vscode.Uri.parse(sent.uri));
      await editor.edit((edit) => edit.insert(new vscode.Position(0, 1), sent.text));
    },
    { uri, text },
  );
}

describe('a folder on the disk', () => {
  const call = (tool, input) => shared.gateway.call(tool, { workspaceId: 'demo', ...input });

  test('a legacy encoding is read', async () => {
    expect(await call('read_text_file', { path: 'gbk.txt' })).toContain('1: // 你好');
  });

  test('reads see unsaved text, and say so', async () => {
    await typeInto(`file://${shared.files.path('a.json')}`, '\n"typed": true,');
    expect(await call('read_text_file', { path: 'a.json' })).toMatch(/^1: {\n2: "typed": true, "n": 1 }\n\[dirty=true/);
    expect(await call('read_files', { paths: ['a.json'] })).toContain('typed');
    expect(await call('read_json_file', { path: 'a.json', query: 'typed' })).toBe('1: true\n[dirty=true]');
    expect(await call('read_binary_file', { path: 'a.json' })).toBe(
      `${btoa('{ "n": 1 }\r\n')}\n[totalBytes=12 dirty=true]`,
    );
  });
});

describe('a folder of another scheme', () => {
  const call = (tool, input = {}) => shared.gateway.call(tool, { workspaceId: 'virtual', ...input });

  test('is listed', async () => {
    expect(await call('list_directory')).toBe('out/\nsrc/\n.gitignore 5');
    expect(await call('directory_tree')).toBe('out/ (ignored)\nsrc/\n  a.json\n.gitignore');
  });

  test('is read, unsaved text included', async () => {
    expect(await call('read_text_file', { path: 'src/a.json' })).toContain('1: { "é": [1] }');
    expect(await call('read_binary_file', { path: 'src/a.json', limit: 2 })).toMatch(/^\/\/4=\n/);
    await typeInto(`harness:${shared.sandbox.folder.path('virtual/src/a.json')}`, '"typed": 2,');
    expect(await call('read_json_file', { path: 'src/a.json', pretty: false })).toMatch(
      /^1: {"typed":2,"é":\[1]}\n.*dirty=true/,
    );
  });

  test('serves ranges of bytes', async () => {
    const [{ id }] = (await shared.gateway.json('list_workspaces', { workspaceId: 'virtual' })).workspaces;
    const response = await shared.gateway.fetch(`/api/files/${id}/.gitignore`, { headers: { range: 'bytes=1-2' } });
    expect([response.status, await response.text()]).toEqual([206, 'ut']);
  });
});
