import { defineTool, FileSystem, page, pageInput, pageOutput, Walk, withFooter, z } from '../../../src/sdk';
import { inScope, notesOutput, scopeInput, shownPath } from '../scope';

const files = { '.gitignore': 'dist/\n', 'src/app.ts': '', 'src/ui/menu.tsx': '', 'dist/app.js': '' };

export default defineTool({
  name: 'find_files',
  summary: 'Find files by glob. A pattern with no / matches at any depth.',
  details: 'Files come in order of path. See [Searching](../search.md) for globs and ignore files.',
  effect: 'read',
  core: true,
  input: { pattern: z.string().min(1).describe('Glob, as src/**/*.{ts,tsx}'), ...scopeInput, ...pageInput(100) },
  output: z.object({
    matches: z.array(z.object({ path: z.string() })),
    totalMatches: z.number(),
    ...pageOutput,
    ...notesOutput,
  }),
  examples: [
    { files, input: { pattern: '*.{ts,tsx}' }, shows: 'src/app.ts\nsrc/ui/menu.tsx' },
    { files, input: { pattern: 'app.*', includeIgnored: true }, shows: 'dist/app.js' },
    { input: { pattern: '*.{ts' }, fails: 'INVALID_INPUT' },
  ],
  uses: { walk: Walk, fileSystem: FileSystem },
  async run({ pattern, path, includeIgnored, offset, limit }, { walk, fileSystem }, call) {
    if ((await fileSystem.stat(path.resource))?.type !== 'directory') {
      throw call.error('INVALID_INPUT', `${path.relative} is not a folder. Pass the folder to look in as path.`);
    }
    return inScope({ path, includeIgnored, pathPattern: pattern }, call.signal, async (scope) => {
      const found = await walk.files(path, scope);
      const wanted = found.slice(offset - 1, offset - 1 + limit).map((path) => ({ path }));
      const request = { offset, limit, total: found.length };
      const { items, ...paging } = page(wanted, request, call.budget, ({ path }) => shownPath(path));
      return { matches: items, totalMatches: found.length, ...paging, notes: scope.notes(found.length) };
    });
  },
  text: ({ matches, notes, ...footer }) =>
    withFooter([...matches.map(({ path }) => shownPath(path)), ...notes].join('\n'), footer),
});
