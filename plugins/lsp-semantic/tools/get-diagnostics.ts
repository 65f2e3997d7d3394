import {
  defineTool,
  Diagnostics,
  editDiagnostics,
  FileSystem,
  page,
  pageInput,
  pageOutput,
  path,
} from '../../../src/sdk';
import { renderProblem, renderProblems, SEVERITIES, withFooter, z } from '../../../src/sdk';
import { sample } from '../sample';

/** Room for the names of the files that nothing analysed. */
const RESERVED_BYTES = 1500;

export default defineTool({
  name: 'get_diagnostics',
  summary: 'Current errors and warnings of a file or folder, opened or not.',
  details:
    'For a folder, files that ignore files exclude are left out, and `notAnalysed` names the files that nothing checked. For one such file the call fails with `NO_PROVIDER`.',
  effect: 'read',
  core: true,
  input: {
    path: path('File or folder', { mustExist: true }).default('.'),
    severity: z.enum(SEVERITIES).default('information').describe('Least to show'),
    ...pageInput(100),
  },
  output: editDiagnostics.extend(pageOutput),
  errors: { NO_PROVIDER: 'Nothing analyses that language.' },
  examples: [
    {
      files: { ...sample, 'hall.ts': "import { area } from './shapes';\n\narea(2, 'wide');\n" },
      input: {},
      shows: '3:8 error ts2345',
    },
    { files: { 'notes.txt': 'hi' }, input: { path: 'notes.txt' }, fails: 'NO_PROVIDER' },
  ],
  uses: { diagnostics: Diagnostics, files: FileSystem },
  async run({ path, severity, ...paging }, { diagnostics, files }, { signal, budget }) {
    const isFolder = (await files.stat(path.resource))?.type === 'directory';
    const all = await diagnostics[isFolder ? 'ofFolder' : 'ofFile'](path, severity, signal);
    return { ...all, ...page(all.items, paging, { ...budget, bytes: budget.bytes - RESERVED_BYTES }, renderProblem) };
  },
  text: ({ truncated, nextOffset, ...found }) =>
    withFooter(
      renderProblems(found),
      found.items.length < found.totalItems ? { totalItems: found.totalItems, truncated, nextOffset } : {},
    ),
});
