import { describe, expect } from 'vitest';
import { LOOSE_SHAPES, SHAPES, TSCONFIG } from './language-projects';

const contentsOf = async ({ files }) =>
  Object.fromEntries(await Promise.all((await files.list()).map(async (name) => [name, await files.read(name)])));

/** How the language tools change files, in either host. The gateway must deny `secret.*`. */
export function languageEdits(test, shared) {
  describe('a rename', () => {
    test('changes every file, there and back', async ({ project }) => {
      await project.files.writeAll(SHAPES);
      const there = await project.call('rename_symbol', { path: 'lib.ts', symbol: 'area', newName: 'size' });
      for (const file of ['lib.ts', 'use.ts', 'more.ts']) {
        expect(there).toContain(`Modified ${file}`);
        expect(await project.files.read(file)).toBe(SHAPES[file].replaceAll('area', 'size'));
      }
      // From a use, where TypeScript by itself would only give the import an alias.
      const back = await project.json('rename_symbol', { path: 'use.ts', symbol: 'size', line: 2, newName: 'area' });
      expect(back).toMatchObject({ totalFiles: 3, totalEdits: 5 });
      expect(await contentsOf(project)).toEqual(SHAPES);
    });

    test('is not held up by a file that keeps changing and has no part in it', async ({ project }) => {
      await project.files.writeAll({ ...SHAPES, 'busy.ts': '' });
      let renamed = false;
      const writing = (async () => {
        for (let n = 0; !renamed; n++) await project.files.write('busy.ts', `export const n = ${n};\n`);
      })();
      const rename = project.call('rename_symbol', { path: 'lib.ts', symbol: 'area', newName: 'size' });
      await Promise.all([rename.finally(() => (renamed = true)), writing]);
      expect(await project.files.read('more.ts')).toBe(SHAPES['more.ts'].replaceAll('area', 'size'));
    });

    test('goes on through exports, from the declaration or from a use', async ({ project }) => {
      const named = (name) => ({
        'tsconfig.json': TSCONFIG,
        'lib.ts': `function ${name}() {}\nexport { ${name} };\nexport const all = { round: ${name} };\n`,
        'inner.ts': `export { ${name}, ${name} as other } from './lib';\n`,
        'index.ts': `import { ${name} } from './inner';\nexport { ${name} };\n`,
        'use.ts': `import { ${name} } from './index';\nimport { other } from './inner';\n${name}();\nother();\n`,
      });
      await project.files.writeAll(named('rnd'));
      const there = await project.json('rename_symbol', { path: 'lib.ts', symbol: 'rnd', newName: 'cents' });
      expect([there.note, await contentsOf(project)]).toEqual([undefined, named('cents')]);
      await project.call('rename_symbol', { path: 'use.ts', symbol: 'cents', line: 3, newName: 'rnd' });
      expect(await contentsOf(project)).toEqual(named('rnd'));
    });

    test('can be previewed, and undone as one change', async ({ project }) => {
      await project.files.writeAll(SHAPES);
      const rename = { symbol: 'area', newName: 'size' };
      expect(await project.call('prepare_rename', { symbol: 'area' })).toBe('area at lib.ts:3:16 can be renamed.');
      expect(await project.call('get_rename_edits', rename)).toBe(
        'lib.ts\n3:16-20 "size"\nmore.ts\n1:9-13 "size"\n2:19-23 "size"\nuse.ts\n1:9-13 "size"\n2:27-31 "size"',
      );
      expect(await contentsOf(project)).toEqual(SHAPES);
      const { changeId, diagnostics } = await project.json('rename_symbol', { ...rename, diagnostics: true });
      expect(diagnostics).toMatchObject({ totalItems: 0, filesAnalysed: 3 });
      await project.call('undo_change', { changeId });
      expect(await contentsOf(project)).toEqual(SHAPES);
    });

    test('to an invalid name, or of something that has none, changes nothing', async ({ project }) => {
      await project.files.writeAll(SHAPES);
      for (const newName of ['1st', 'two words', 'a-b', 'class', 'area', 'a\nb', '#hidden', '']) {
        expect(await project.fail('rename_symbol', { symbol: 'area', newName }), newName).toMatch(/^INVALID_INPUT: /);
      }
      const inComment = { path: 'lib.ts', line: 1, character: 5, newName: 'x' };
      expect(await project.fail('rename_symbol', inComment)).toMatch(/^INVALID_INPUT: /);
      expect(await contentsOf(project)).toEqual(SHAPES);
    });

    test('that would touch a denied file is refused whole', async ({ project }) => {
      const all = { ...LOOSE_SHAPES, 'secret.ts': SHAPES['more.ts'] };
      await project.files.writeAll(all);
      for (const tool of ['get_rename_edits', 'rename_symbol']) {
        expect(await project.fail(tool, { path: 'lib.ts', symbol: 'area', newName: 'size' })).toMatch(
          /^DENIED: .* 1 file /,
        );
      }
      expect(await contentsOf(project)).toEqual(all);
    });

    test('that would touch a file outside the workspace is refused whole', async ({ project }) => {
      const outside = { 'outside.ts': 'export interface Sized { size: number }\n' };
      const inside = { 'a.ts': "import type { Sized } from '../../outside';\nexport const a: Sized = { size: 1 };\n" };
      await shared.sandbox.folder.writeAll(outside);
      await project.files.writeAll(inside);
      const rename = { path: 'a.ts', symbol: 'size', newName: 'bulk' };
      expect(await project.fail('rename_symbol', rename)).toMatch(/^OUTSIDE_WORKSPACE: /);
      expect(await contentsOf(project)).toEqual(inside);
      expect(await shared.sandbox.folder.read('outside.ts')).toBe(outside['outside.ts']);
    });
  });

  describe('a code action', () => {
    test('fixes a problem', async ({ project }) => {
      await project.files.writeAll({ ...SHAPES, 'new.ts': 'export const three = area(3);\n' });
      const place = { path: 'new.ts', line: 1 };
      expect(await project.call('get_code_actions', place)).toMatch(/^quickfix:\n.* Add import from "\.\/lib"\n/s);
      await project.call('apply_code_action', { ...place, title: 'Add import from "./lib"' });
      expect(await project.call('get_diagnostics', { path: 'new.ts' })).toBe('No problems in 1 file.');
      expect(await project.fail('apply_code_action', { ...place, title: 'Fly' })).toMatch(
        /^NOT_FOUND: .*Organize Imports/s,
      );
    });

    test('is not listed if only a person can use it', async ({ project }) => {
      await project.files.writeAll(SHAPES);
      const listed = await project.call('get_code_actions', { path: 'use.ts', line: 2 });
      expect(listed).toContain('Move to a new file');
      expect(listed).not.toMatch(/Move to file|For Loop|More\.\.\./);
    });

    test('organizes imports', async ({ project }) => {
      const body = 'export const sum = one + area(1);\n';
      const imports = [
        "import { one } from './use';\n",
        "import { two } from './more';\n",
        "import { area } from './lib';\n",
      ];
      await project.files.writeAll({ ...SHAPES, 'sum.ts': imports.join('') + body });
      const organize = () => project.call('apply_code_action', { path: 'sum.ts', title: 'Organize Imports' });
      await organize();
      expect(await project.files.read('sum.ts')).toBe(imports[2] + imports[0] + body);
      expect(await organize()).toBe('The action had nothing to change.');
    });

    test('that creates a file is one change, which can be undone', async ({ project }) => {
      const before = { 'tsconfig.json': TSCONFIG, 'a.ts': 'export function helper() {}\nhelper();\n' };
      await project.files.writeAll(before);
      const { changeId, totalFiles } = await project.json('apply_code_action', {
        path: 'a.ts',
        line: 1,
        title: 'Move to a new file',
      });
      expect(totalFiles).toBe(2);
      expect(await project.files.read('helper.ts')).toContain('export function helper()');
      expect(await project.call('get_diagnostics', { path: 'a.ts' })).toBe('No problems in 1 file.');
      await project.call('undo_change', { changeId });
      expect(await contentsOf(project)).toEqual(before);
    });
  });

  test("formatting keeps a file's indentation and line ends", async ({ project }) => {
    const untidy = 'function f() {\r\n\tif (1) {\r\nreturn "😀"+1;\r\n\t}\r\n}\r\n';
    await project.files.write('a.ts', untidy);
    expect((await project.json('get_format_edits', { path: 'a.ts' })).totalItems).toBe(3);
    expect(await project.files.read('a.ts')).toBe(untidy);
    await project.call('format_document', { path: 'a.ts' });
    expect(await project.files.read('a.ts')).toBe(
      'function f() {\r\n\tif (1) {\r\n\t\treturn "😀" + 1;\r\n\t}\r\n}\r\n',
    );
    expect(await project.call('format_document', { path: 'a.ts' })).toBe('Already formatted.');
  });

  test('a file whose lines TypeScript counts differently is not edited', async ({ project }) => {
    const text = 'const a = "\u2028";\nconst b =a;\n';
    await project.files.write('a.ts', text);
    expect(await project.fail('format_document', { path: 'a.ts' })).toMatch(/^UNSUPPORTED: a\.ts holds U\+2028/);
    expect(await project.files.read('a.ts')).toBe(text);
  });
}
