import { rm } from 'node:fs/promises';
import { afterEach, describe, expect } from 'vitest';
import { useWindow } from '../support/editor';
import { languageEdits } from '../support/language-edits';
import { placesOf, projectTest, SHAPES } from '../support/language-projects';
import { languageQuestions } from '../support/language-questions';

const shared = useWindow({ settings: { 'workspaceWebGateway.mcp.deny': ['secret.*'] } });
const test = projectTest(shared);

const tabs = () =>
  shared.window.evaluate(({ window }) => window.tabGroups.all.flatMap((group) => group.tabs.map((tab) => tab.label)));

afterEach(async () => {
  const left = await tabs();
  for (let open = left.length; open > 0; open--)
    await shared.window.command('workbench.action.revertAndCloseActiveEditor');
  expect(left.filter((label) => !label.startsWith('mine'))).toEqual([]);
});

languageQuestions(test);
languageEdits(test, shared);

const show = (path) =>
  shared.window.evaluate(async ({ window, Uri, Selection }, file) => {
    (await window.showTextDocument(Uri.file(file))).selection = new Selection(0, 1, 0, 4);
  }, path);

describe('in the editor', () => {
  test('JSON works through the same tools', async ({ project }) => {
    await project.files.write('a.json', '{"name":"x",\n  "deep": { "key": 1 } "more": 2}\n');
    expect(await project.call('get_diagnostics', { path: 'a.json' })).toMatch(
      /^a\.json\n2:23 error json514: Expected comma/,
    );
    await project.files.write('a.json', '{"name":"x",\n  "deep": { "key": 1 }}\n');
    expect(await project.call('get_diagnostics', { path: 'a.json' })).toBe('No problems in 1 file.');
    await project.call('format_document', { path: 'a.json' });
    expect(await project.files.read('a.json')).toMatch(
      /^\{\n {2}"name": "x",\n {2}"deep": \{\n {4}"key": 1\n {2}\}\n\}/,
    );
    expect(await project.call('get_document_symbols', { path: 'a.json' })).toMatch(/^name 2\n\w+ deep 3-5\n key 4$/);
    expect(await project.call('read_symbol', { path: 'a.json', symbol: 'deep.key' })).toBe('a.json\n4:     "key": 1');
    expect(await project.fail('find_references', { path: 'a.json', symbol: 'name' })).toMatch(/^NO_PROVIDER: /);
  });

  test('an action on the whole file fixes problems that are not at its start', async ({ project }) => {
    await project.files.writeAll({ ...SHAPES, 'new.ts': 'export {};\nexport const three = area(one);\n' });
    await project.call('apply_code_action', { path: 'new.ts', title: 'Add all missing imports' });
    expect(await project.call('get_diagnostics', { path: 'new.ts' })).toBe('No problems in 1 file.');
  });

  test('CSS works through the same tools', async ({ project }) => {
    await project.files.writeAll({
      'a.css': ':root { --main: red; }\n.card { colr: var(--main); }\n',
      'b.css': 'p { color: var(--main); }\n',
    });
    for (let round = 0; round < 2; round++) {
      expect(await project.call('get_diagnostics', { path: '.' })).toMatch(
        /^a\.css\n2:8 warning css unknownProperties: [^\n]*$/,
      );
    }
    const main = { path: 'a.css', symbol: '--main' };
    expect(placesOf(await project.json('find_references', main))).toEqual(['a.css:1:8', 'a.css:2:18']);
    expect(await project.call('rename_symbol', { ...main, newName: '--accent' })).toContain('also in b.css,');
    await project.call('apply_code_action', { path: 'a.css', line: 2, title: "Rename to 'color'" });
    expect(await project.call('read_symbol', { path: 'a.css', symbol: '.card' })).toBe(
      'a.css\n2: .card { color: var(--accent); }',
    );
  });

  test("the user's file keeps the focus, and is the only one listed as open", async ({ project }) => {
    await project.files.writeAll({ ...SHAPES, 'mine.ts': 'let mine;\n', 'a.json': '{', 'new.ts': 'area(3);\n' });
    await show(project.files.path('mine.ts'));
    await shared.window.evaluate(({ window }) => {
      globalThis.focusChanges = 0;
      window.onDidChangeActiveTextEditor(() => globalThis.focusChanges++);
    });
    await project.call('get_diagnostics', { path: '.' });
    await project.call('get_code_actions', { path: 'new.ts', line: 1 });
    expect(await shared.window.evaluate(() => globalThis.focusChanges)).toBe(0);
    expect(await tabs()).toEqual(['mine.ts']);
    expect(await project.call('get_active_editor')).toMatch(/^mine\.ts \(typescript, version 1\)\nselected 1:1-1:4\n/);
    expect((await project.json('list_open_documents')).items).toMatchObject([{ path: 'mine.ts', dirty: false }]);
  });

  test('unsaved text is analysed and renamed, and stays unsaved', async ({ project }) => {
    await project.files.writeAll({ ...SHAPES, 'mine.ts': '' });
    await show(project.files.path('mine.ts'));
    await shared.window.evaluate(({ window, Position }) =>
      window.activeTextEditor.edit((edit) =>
        edit.insert(new Position(0, 0), "import { area } from './lib';\narea();\n"),
      ),
    );
    expect(await project.call('get_diagnostics', { path: 'mine.ts' })).toContain('2:0 error ts2554');
    expect(await project.call('list_open_documents')).toContain('unsaved');
    expect(await project.call('rename_symbol', { path: 'lib.ts', symbol: 'area', newName: 'size' })).toMatch(
      /mine\.ts .*unsaved/,
    );
    expect(await shared.window.evaluate(({ window }) => window.activeTextEditor.document.getText())).toContain(
      'size();',
    );
    expect(await project.files.read('mine.ts')).toBe('');
  });

  test("an extension's action can move a file, and one that only runs a command says so", async ({ project }) => {
    await project.files.write('a.note', 'hello\n');
    await shared.window.evaluate(({ languages, commands, CodeAction, WorkspaceEdit, Position }) => {
      commands.registerCommand('notes.ring', () => void (globalThis.rings = (globalThis.rings ?? 0) + 1));
      const provideCodeActions = ({ uri }) => {
        const [move, ring] = [new CodeAction('Archive'), new CodeAction('Ring')];
        const archived = uri.with({ path: `${uri.path}.old` });
        move.edit = new WorkspaceEdit();
        move.edit.renameFile(uri, archived);
        move.edit.insert(archived, new Position(0, 0), 'old: ');
        ring.command = { command: 'notes.ring', title: 'Ring' };
        return [move, ring];
      };
      languages.registerCodeActionsProvider({ pattern: '**/*.note' }, { provideCodeActions });
    });
    const ring = { path: 'a.note', title: 'Ring' };
    expect(await project.fail('apply_code_action', ring)).toMatch(/^DENIED: /);
    await shared.window.configure('workspaceWebGateway.mcp.deny', []);
    const readOnly = await shared.sandbox.connect(`${shared.editor.mcpUrl}?readOnly=1`);
    expect(await readOnly.fail('apply_code_action', { ...ring, path: `${project.top}a.note` })).toMatch(/^DENIED: /);
    expect(await project.call('apply_code_action', ring)).toContain('cannot be undone here');
    expect(await shared.window.evaluate(() => globalThis.rings)).toBe(1);

    const { changeId } = await project.json('apply_code_action', { path: 'a.note', title: 'Archive' });
    expect(await project.files.list()).toEqual(['a.note.old']);
    expect(await project.files.read('a.note.old')).toBe('old: hello\n');
    await project.call('undo_change', { changeId });
    expect(await project.files.read('a.note')).toBe('hello\n');
  });

  test('a deleted file that still has a tab is in no answer', async ({ project }) => {
    await project.files.writeAll({ ...SHAPES, 'mine.ts': SHAPES['more.ts'] });
    await show(project.files.path('mine.ts'));
    const area = { path: 'lib.ts', symbol: 'area' };
    expect((await project.json('find_references', area)).totalItems).toBe(7);
    await rm(project.files.path('mine.ts'));
    expect((await project.json('find_references', area)).totalItems).toBe(5);
    expect(await project.json('rename_symbol', { ...area, newName: 'size' })).toMatchObject({ totalFiles: 3 });
  });

  test('answers are whole straight after the TypeScript server restarts', async ({ project }) => {
    await project.files.writeAll(SHAPES);
    await project.call('get_hover', { path: 'lib.ts', symbol: 'area' });
    await shared.window.command('typescript.restartTsServer');
    expect((await project.json('find_references', { path: 'lib.ts', symbol: 'area' })).totalItems).toBe(5);
  });
});
