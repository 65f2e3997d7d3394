import { defineTool, page, pageInput, pageOutput, withFooter, z } from '../../../src/sdk';
import { matchSchema, notesOnLineEnds, pageOfMatches, renderMatches } from '../matches';
import { inScope, notesOutput, queryInput, shownPath } from '../scope';
import { TextSearch } from '../text-search';

const fileSchema = z.object({ path: z.string(), count: z.number().describe('Its matching lines') });
const renderFile = ({ path, count }: z.infer<typeof fileSchema>): string => `${shownPath(path)} (${count})`;

const files = {
  'src/login.ts': 'const user = find(name);\nif (!verify(user, password)) {\n  deny();\n}\n',
  'src/verify.ts': 'export function verify(\n  user: User,\n) {}\n',
};

export default defineTool({
  name: 'search_text',
  summary: 'Search file contents, unsaved text included. A regex with \\n spans lines.',
  details: 'Matches come in order of path and line. See [Searching](../search.md) for regexes, globs and encodings.',
  effect: 'read',
  core: true,
  input: {
    ...queryInput,
    contextLines: z.number().int().min(0).max(100).default(1).describe('Lines around each match'),
    filesOnly: z.boolean().optional().describe('Only paths and counts'),
    ...pageInput(50),
  },
  output: z.object({
    matches: z.array(z.union([matchSchema, fileSchema])).describe('One for each line; with filesOnly, for each file'),
    totalMatches: z.number().describe('Exact, over all pages'),
    ...pageOutput,
    ...notesOutput,
  }),
  examples: [
    { files, input: { query: 'verify(' }, shows: '2:if (!verify(user, password)) {' },
    { files, input: { query: '(?<=function )\\w+\\(\\n\\s+user', isRegex: true }, shows: 'totalMatches=1' },
    { files, input: { query: 'user', filesOnly: true }, shows: 'src/login.ts (2)' },
    { input: { query: 'verify(', isRegex: true }, fails: 'INVALID_INPUT' },
  ],
  uses: { search: TextSearch },
  run: (input, { search }, { signal, budget }) =>
    inScope(input, signal, (scope) =>
      search.run(scope, input, async ({ sources, matches }) => {
        const { offset, limit, filesOnly } = input;
        const total = filesOnly ? sources.length : sources.reduce((sum, { count }) => sum + count, 0);
        const request = { offset, limit, total };
        const counts = (): z.infer<typeof fileSchema>[] =>
          sources.slice(offset - 1, offset - 1 + limit).map(({ path, count }) => ({ path, count }));
        const { items, ...paging } = filesOnly
          ? page(counts(), request, budget, renderFile)
          : await pageOfMatches(matches(input), request, budget);
        const notes = [...scope.notes(total), ...notesOnLineEnds(items.filter((item) => 'lineNumber' in item))];
        return { matches: items, totalMatches: total, ...paging, notes };
      }),
    ),
  text({ matches, notes, ...footer }) {
    const lines = renderMatches(matches.filter((match) => 'lineNumber' in match));
    const counts = matches.filter((match) => 'count' in match).map(renderFile);
    return withFooter([lines, ...counts, ...notes].filter(Boolean).join('\n'), footer);
  },
});
