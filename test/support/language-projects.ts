import { rm } from 'node:fs/promises';
import nodePath from 'node:path';
import ts from 'typescript';
import { test as base } from 'vitest';
import { Folder } from '../../src/scripts/harness/folder';

export const TSCONFIG = '{ "compilerOptions": { "strict": true, "lib": ["es5"], "module": "preserve" } }\n';

export const LOOSE_SHAPES = {
  'lib.ts': '// Shapes.\n\nexport function area(side: number): number {\n  return side * side;\n}\n',
  'use.ts': "import { area } from './lib';\nexport const one: number = area(1);\n",
  'more.ts': "import { area } from './lib';\nexport const two = area(2);\n",
};
export const SHAPES = { 'tsconfig.json': TSCONFIG, ...LOOSE_SHAPES };

/**
 * A `test` for a gateway that several tests share, since a language server takes seconds to start. Each gets a
 * `project`: a folder of its own, with calls whose paths, in and out, start there.
 */
export function projectTest(shared) {
  let count = 0;
  return base.extend({
    project: async ({}, use) => {
      const top = `p${++count}/`;
      const files = new Folder(shared.files.path(top));
      const within = (input = {}) =>
        input.path && !nodePath.isAbsolute(input.path) ? { ...input, path: top + input.path } : input;
      const text = (method) => async (tool, input) =>
        (await shared.gateway[method](tool, within(input))).replaceAll(top, '');
      const json = async (tool, input) =>
        JSON.parse(JSON.stringify(await shared.gateway.json(tool, within(input))).replaceAll(top, ''));
      await use({ files, top, call: text('call'), fail: text('fail'), json });
      await rm(files.root, { recursive: true, force: true });
    },
  });
}

export const placesOf = ({ items }) => items.map(({ path, line, character }) => `${path}:${line}:${character}`);

/** The TypeScript compiler's own language service on a folder, as it is now. */
export function compilerOn(root) {
  const { config } = ts.readConfigFile(nodePath.join(root, 'tsconfig.json'), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const service = ts.createLanguageService({
    getScriptFileNames: () => fileNames,
    getScriptVersion: () => '1',
    getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(ts.sys.readFile(file) ?? ''),
    getCurrentDirectory: () => root,
    getCompilationSettings: () => options,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    fileExists: ts.sys.fileExists,
    readFile: ts.sys.readFile,
  });
  const sourceOf = (file) => service.getProgram().getSourceFile(nodePath.resolve(root, file));
  const places = (spans) =>
    spans
      .map(({ fileName, textSpan }) => {
        const { line, character } = sourceOf(fileName).getLineAndCharacterOfPosition(textSpan.start);
        return `${nodePath.relative(root, fileName).replaceAll(nodePath.sep, '/')}:${line + 1}:${character}`;
      })
      .sort();
  const at = (file, name) => [sourceOf(file).fileName, sourceOf(file).text.indexOf(`function ${name}`) + 9];
  return {
    references: (file, name) => places(service.findReferences(...at(file, name)).flatMap((s) => s.references)),
    renames: (file, name) =>
      places(
        service.findRenameLocations(...at(file, name), false, false, { providePrefixAndSuffixTextForRename: true }),
      ),
    errors: () => ts.getPreEmitDiagnostics(service.getProgram()).map(({ messageText }) => messageText),
  };
}
