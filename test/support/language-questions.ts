import { rm } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { describe, expect } from 'vitest';
import { LOOSE_SHAPES, placesOf, SHAPES, TSCONFIG } from './language-projects';

const AREA = { path: 'lib.ts', symbol: 'area' };
const AREA_USES = ['lib.ts:3:16', 'more.ts:1:9', 'more.ts:2:19', 'use.ts:1:9', 'use.ts:2:27'];
const importer = (from) => `import { area } from '${from}';\narea(3);\n`;

/** How the language tools answer, in either host. The gateway must deny `secret.*`. */
export function languageQuestions(test) {
  describe('references', () => {
    test('are whole on the first call', async ({ project }) => {
      await project.files.writeAll(SHAPES);
      expect(placesOf(await project.json('find_references', AREA))).toEqual(AREA_USES);
      expect(await project.call('find_references', { symbol: 'area', limit: 3 })).toBe(
        "lib.ts\n3:16 export function area(side: number): number {\nmore.ts\n1:9 import { area } from './lib';\n" +
          '2:19 export const two = area(2);\n[totalItems=5 truncated=true nextOffset=4]',
      );
      expect(placesOf(await project.json('find_references', { ...AREA, offset: 4 }))).toEqual(AREA_USES.slice(3));
    });

    test('are whole with no tsconfig, in more files than a server keeps open', async ({ project }) => {
      await project.files.write('lib.js', 'export function area(side) {}\n');
      for (let n = 0; n < 70; n++) await project.files.write(`use${n}.js`, importer('./lib.js'));
      expect((await project.json('find_references', { path: 'lib.js', symbol: 'area' })).totalItems).toBe(141);
    });

    test("reach a monorepo's other projects, also under other names", async ({ project }) => {
      await project.files.writeAll({
        ...Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`${name}/tsconfig.json`, TSCONFIG])),
        'a/lib.ts': 'export default function area(side: number) {}\nexport { area, area as extent };\n',
        'b/use.ts': importer('../a/lib'),
        'c/use.ts': "import { extent } from '../a/lib';\nextent(1);\n",
        'd/use.ts': "import anyName from '../a/lib';\nanyName(1);\n",
      });
      const places = placesOf(await project.json('find_references', { path: 'a/lib.ts', symbol: 'area' }));
      expect(places).toEqual(expect.arrayContaining(['b/use.ts:2:0', 'c/use.ts:2:0', 'd/use.ts:2:0']));
    });

    test('follow files that were created, changed and deleted a moment ago', async ({ project }) => {
      await project.files.writeAll({ ...SHAPES, 'deep/er/': '' });
      await project.call('find_references', AREA);
      await project.files.writeAll({ 'deep/er/new.ts': importer('../../lib'), 'use.ts': `\n${importer('./lib')}` });
      await rm(project.files.path('more.ts'));
      expect(placesOf(await project.json('find_references', AREA))).toEqual([
        'deep/er/new.ts:1:9',
        'deep/er/new.ts:2:0',
        'lib.ts:3:16',
        'use.ts:2:9',
        'use.ts:3:0',
      ]);
    });

    test('follow a change to more files than a server is told of one by one', async ({ project }) => {
      const many = (text) => Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`m${n}.ts`, text]));
      await project.files.writeAll({ ...SHAPES, ...many('export {};\n') });
      expect((await project.json('find_references', AREA)).totalItems).toBe(5);
      await project.files.writeAll(many(importer('./lib')));
      const answers = await Promise.all([1, 2, 3].map(() => project.json('find_references', AREA)));
      expect(answers.map(({ totalItems }) => totalItems)).toEqual([245, 245, 245]);
    });

    test('count what is in denied files, and point out a mention that is no use', async ({ project }) => {
      await project.files.writeAll({ ...SHAPES, 'secret.ts': importer('./lib'), 'built.ts': importer('package') });
      await project.files.write('App.vue', `<script>${importer('./lib')}</script>`);
      const text = await project.call('find_references', AREA);
      expect(text).toContain('2 withheld');
      expect(text).toContain('also in App.vue, built.ts,');
      expect(text).not.toContain('secret');
    });

    test('have right columns after emoji, CJK text and tabs, in any encoding and line end', async ({ project }) => {
      const text = (note) => `import { area } from './lib';\r\n\t/* ${note} */ area(1);\r\n`;
      const chinese = '这是一个用来计算正方形面积的函数，我们在这里调用它';
      await project.files.writeAll({
        'tsconfig.json': TSCONFIG,
        'lib.ts': SHAPES['lib.ts'],
        'bom.ts': `\ufeff${text('😀面积')}`,
        'gbk.ts': iconv.encode(text(chinese), 'gbk'),
        'wide.ts': iconv.encode(text('😀面积'), 'utf-16le', { addBOM: true }),
      });
      const calls = placesOf(await project.json('find_references', AREA)).filter((place) => place.includes(':2:'));
      expect(calls).toEqual(['bom.ts:2:12', `gbk.ts:2:${chinese.length + 8}`, 'wide.ts:2:12']);

      await project.call('rename_symbol', { ...AREA, newName: 'size' });
      const renamed = (note) => text(note).replaceAll('area', 'size');
      expect(await project.files.read('bom.ts')).toBe(`\ufeff${renamed('😀面积')}`);
      expect(await project.files.bytes('gbk.ts')).toEqual(iconv.encode(renamed(chinese), 'gbk'));
      expect(await project.files.bytes('wide.ts')).toEqual(
        iconv.encode(renamed('😀面积'), 'utf-16le', { addBOM: true }),
      );
    });
  });

  describe('diagnostics', () => {
    const broken = { ...SHAPES, 'lib.ts': "export function area(side: number): string {\n  return '';\n}\n" };

    test('come for a file that was never opened', async ({ project }) => {
      await project.files.write('cold.ts', 'const = ;\n');
      expect(await project.call('get_diagnostics', { path: 'cold.ts' })).toMatch(/^cold\.ts\n1:6 error ts1134: /);
    });

    test('are current straight after another file is fixed on the disk', async ({ project }) => {
      await project.files.writeAll(broken);
      for (let round = 0; round < 3; round++) {
        expect(await project.call('get_diagnostics', { path: 'use.ts' })).toContain('2:13 error ts2322');
        await project.files.write('lib.ts', SHAPES['lib.ts']);
        expect(await project.call('get_diagnostics', { path: 'use.ts' })).toBe('No problems in 1 file.');
        await project.files.write('lib.ts', broken['lib.ts']);
      }
    });

    test('come with an edit that asks for them', async ({ project }) => {
      await project.files.writeAll(SHAPES);
      const edit = (oldText, newText) =>
        project.call('apply_text_edits', { path: 'use.ts', edits: [{ oldText, newText }], diagnostics: true });
      expect(await edit('area(1)', "area('1')")).toContain('2:32 error ts2345');
      expect(await edit("area('1')", 'area(1)')).toContain('No problems in 1 file.');
    });

    test('notice an imported file come and go, and a change of tsconfig', async ({ project }) => {
      await project.files.writeAll({ 'tsconfig.json': TSCONFIG, 'use.ts': `${importer('./late')}function f(x) {}\n` });
      const codes = async () =>
        (await project.json('get_diagnostics', { path: 'use.ts' })).items.map(({ code }) => code);
      expect(await codes()).toEqual(['2307', '7006']);
      await project.files.write('late.ts', SHAPES['lib.ts']);
      expect(await codes()).toEqual(['7006']);
      await rm(project.files.path('late.ts'));
      expect(await codes()).toEqual(['2307', '7006']);
      await project.files.write('tsconfig.json', TSCONFIG.replace('"strict": true', '"strict": false'));
      expect(await codes()).toEqual(['2307']);
    });

    test('of a folder name the files that nothing analysed, and leave out denied ones', async ({ project }) => {
      await project.files.writeAll({
        ...LOOSE_SHAPES,
        'lib.ts': broken['lib.ts'],
        'notes.xyz': 'hi',
        'secret.ts': 'const = ;',
      });
      expect(await project.call('get_diagnostics', { path: '.' })).toBe(
        "use.ts\n2:13 error ts2322: Type 'string' is not assignable to type 'number'.\n" +
          'Not analysed (no language server): notes.xyz',
      );
      expect(await project.call('get_diagnostics', { path: 'lib.ts', severity: 'hint' })).toContain('hint ts6133');
    });
  });

  describe('symbols', () => {
    const classes = {
      'tsconfig.json': TSCONFIG,
      'shapes.ts': [
        'export interface Shape { area(): number }',
        'export class Square implements Shape {',
        '  /**',
        '   * Its size.',
        '   */',
        '  area() {',
        '    const local = twice(2);',
        '    return Math.abs(local);',
        '  }',
        '}',
        'export function twice(x: number): number;',
        'export function twice(x: string): string;',
        'export function twice(x: any) { return x + x; }',
        'export const square: Square = new Square();',
        '',
      ].join('\n'),
    };

    test('have the same line in every tool, and their position works in a hover', async ({ project }) => {
      await project.files.writeAll(SHAPES);
      const [inFile] = (await project.json('get_document_symbols', { path: 'lib.ts' })).items;
      const [inWorkspace] = (await project.json('get_workspace_symbols', { query: 'area' })).items;
      const [match] = (await project.json('search_text', { query: 'function area', path: '.' })).matches;
      expect(await project.call('read_text_file', { path: 'lib.ts' })).toContain('3: export function area');
      expect([inFile.line, inWorkspace.line, match.lineNumber]).toEqual([3, 3, 3]);
      for (const { line, character } of [inFile, inWorkspace]) {
        const hover = await project.call('get_hover', { path: 'lib.ts', line, character });
        expect(hover).toContain('function area(side: number): number');
      }
    });

    test('make an outline without locals, and are read by name', async ({ project }) => {
      await project.files.writeAll(classes);
      expect(await project.call('get_document_symbols', { path: 'shapes.ts' })).toMatch(
        /^interface Shape 1\n area\(\) 1\nclass Square 2-10\n area\(\) 6-9\ntwice\(\) 11-13\n(variable|constant) square 14$/,
      );
      expect(await project.call('get_document_symbols', { path: 'shapes.ts', depth: 3 })).toMatch(
        /\n {2}\w+ local 7\n/,
      );
      expect(await project.call('read_symbol', { symbol: 'Square.area' })).toMatch(
        /^shapes\.ts\n3: {3}\/\*\*\n.*\n9: {3}\}$/s,
      );
      expect(await project.json('read_symbol', { symbol: 'twice' })).toMatchObject({ line: 11, endLine: 13 });
    });

    test('that share a name are listed, and a line picks one', async ({ project }) => {
      await project.files.writeAll(classes);
      expect(await project.fail('get_hover', { path: 'shapes.ts', symbol: 'area' })).toMatch(
        /^AMBIGUOUS_SYMBOL: .*\nshapes\.ts:1 method Shape\.area\nshapes\.ts:6-9 method Square\.area$/,
      );
      expect(await project.call('get_hover', { path: 'shapes.ts', symbol: 'area', line: 6 })).toContain('Its size.');
      expect(await project.fail('get_hover', { path: 'shapes.ts', symbol: 'x' })).toMatch(/^AMBIGUOUS_SYMBOL: /);
    });

    test('lead to definitions, types, implementations and calls', async ({ project }) => {
      await project.files.writeAll(classes);
      const find = async (tool, input) => placesOf(await project.json(tool, { path: 'shapes.ts', ...input }));
      expect(await find('get_definition', { symbol: 'local', line: 8 })).toEqual(['shapes.ts:7:10']);
      expect(await find('get_definition', { symbol: 'square', kind: 'type' })).toEqual(['shapes.ts:2:13']);
      expect(await find('get_definition', { symbol: 'Shape.area', kind: 'implementation' })).toEqual(['shapes.ts:6:2']);
      expect(await find('get_call_hierarchy', { symbol: 'twice' })).toEqual(['shapes.ts:7:18']);
      expect(await find('get_call_hierarchy', { symbol: 'Square.area', direction: 'outgoing' })).toEqual([
        'shapes.ts:11:16',
      ]);
    });

    test('outside the workspace show a path and a signature, and stay out of reach', async ({ project }) => {
      await project.files.writeAll(classes);
      const [found] = (await project.json('get_definition', { path: 'shapes.ts', symbol: 'Math.abs' })).items;
      expect(found.path).toMatch(/lib\.es5\.d\.ts$/);
      expect(found.lineText).toBe('(method) Math.abs(x: number): number');
      expect(await project.fail('read_text_file', { path: found.path })).toMatch(/^OUTSIDE_WORKSPACE: /);
    });

    test('of a denied file are not quoted', async ({ project }) => {
      await project.files.writeAll({
        'secret.ts': "export const password = 'hunter2';\n",
        'use.ts': "import { password } from './secret';\n",
      });
      const place = { path: 'use.ts', symbol: 'password' };
      expect(await project.fail('get_hover', place)).toMatch(/^DENIED: /);
      expect(await project.call('get_definition', place)).toMatch(/^1 withheld/);
    });
  });

  test('a language with no provider is said to have none', async ({ project }) => {
    await project.files.write('main.xyz', 'proc zigzag\n');
    const position = { path: 'main.xyz', line: 1, character: 6 };
    for (const [tool, input] of Object.entries({
      get_document_symbols: { path: 'main.xyz' },
      get_diagnostics: { path: 'main.xyz' },
      get_workspace_symbols: { query: 'zigzag' },
      find_references: position,
      get_hover: position,
      rename_symbol: { ...position, newName: 'zag' },
      format_document: { path: 'main.xyz' },
    })) {
      expect(await project.fail(tool, input), tool).toMatch(/^NO_PROVIDER: /);
    }
    await project.files.write('zig.ts', 'export const zigzag = 1;\n');
    expect(await project.call('get_workspace_symbols', { query: 'zigzag' })).toMatch(/ zigzag\n.* \.xyz files/);
    expect(await project.call('get_workspace_symbols', { query: 'nowhereAtAll' })).toBe('No symbols.');
  });

  test('a position that is not there gets a coded error', async ({ project }) => {
    await project.files.writeAll(SHAPES);
    const fail = (input) => project.fail('find_references', input);
    expect(await fail({ path: 'lib.ts', line: 99, character: 0 })).toMatch(/^INVALID_INPUT: lib\.ts ends at line 6/);
    expect(await fail({ path: 'lib.ts', line: 1, character: 99 })).toMatch(/^INVALID_INPUT: .* ends at character 10/);
    expect(await fail({ path: 'lib.ts' })).toMatch(/^INVALID_INPUT: No position/);
    expect(await fail({ path: 'lib.ts', symbol: 'volume' })).toMatch(/^NOT_FOUND: /);
    expect(await fail({ symbol: 'volume' })).toMatch(/^NOT_FOUND: /);
    expect(await fail({ path: '.', symbol: 'area' })).toMatch(/^(INVALID_INPUT|UNSUPPORTED): /);
  });
}
