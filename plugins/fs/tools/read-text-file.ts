import { defineTool, path, z } from '../../../src/sdk';
import { excerptOutput, excerptText } from '../reading/excerpt';
import { TextReader } from '../reading/text-reader';

const files = { 'app.log': 'starting\nlistening on 8080\nstopped\n' };

export default defineTool({
  name: 'read_text_file',
  summary: 'Read lines of a file of any size or encoding, unsaved text included.',
  details:
    'Where a result is `truncated`, pass its `nextOffset` as `offset`, and its `nextCharacter`, if it has one, as ' +
    '`character`. See [Reading files](../reading-files.md) for encodings, paging and huge files.',
  effect: 'read',
  core: true,
  input: {
    path: path('The file', { mustExist: true }),
    offset: z.number().int().default(1).describe('First line; negative: from the end'),
    limit: z.number().int().min(1).default(2000).describe('Most lines'),
    withLineNumbers: z.boolean().default(true).describe('Prefix lines with "12: "'),
    character: z.number().int().min(0).optional().describe('Where to resume a cut line'),
    encoding: z.string().optional().describe('Overrides detection, e.g. gbk'),
  },
  output: excerptOutput,
  examples: [
    { files, input: { path: 'app.log' }, shows: '2: listening on 8080' },
    { files, input: { path: 'app.log', limit: 2 }, shows: 'nextOffset=3' },
    { files, input: { path: 'app.log', offset: -1 }, shows: '3: stopped' },
    { files, input: { path: 'missing.log' }, fails: 'NOT_FOUND' },
  ],
  uses: { reader: TextReader },
  // Callers that count from 0 mean the top too, and the numbers in the result put them right.
  run: ({ path, offset, ...request }, { reader }, call) => reader.read(path, { ...request, offset: offset || 1 }, call),
  text: excerptText,
});
