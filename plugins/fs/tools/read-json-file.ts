import { defineTool, path, Text, withFooter, z } from '../../../src/sdk';
import { parseQuery } from '../json/query';
import { linesOutput } from '../reading/excerpt';
import { withCutNotice } from '../reading/line-page';
import { placeOf } from '../reading/line-search';

const files = { 'config.json': '{\n  // Where to listen\n  "servers": [{ "host": "localhost", "port": 8080 }],\n}\n' };

export default defineTool({
  name: 'read_json_file',
  summary: 'Read a JSON file, or one value in it. Comments are allowed.',
  details:
    '`content` is the chosen value laid out afresh, without comments, so its line numbers are not those of the file. ' +
    'Every key and value in it is exactly as written. Write a key that holds a dot as `a["b.c"]`.',
  effect: 'read',
  input: {
    path: path('The file', { mustExist: true }),
    query: z.string().max(10_000).optional().describe('a.b[0], or a JSON Pointer'),
    pretty: z.boolean().default(true).describe('Indent the result'),
    offset: z.number().int().min(1).default(1).describe('First line of the result'),
    character: z.number().int().min(0).optional().describe('Where to resume a cut line'),
    encoding: z.string().optional().describe('Overrides detection'),
  },
  output: z.object({
    value: z
      .unknown()
      .describe('Left out if over 8 MiB. An integer beyond 2^53, or a number out of range, is a string of its digits'),
    content: z.string().describe('With line numbers'),
    encoding: z.string(),
    dirty: z.boolean().describe("Whether this is the editor's unsaved text"),
    ...linesOutput,
  }),
  errors: { INVALID_JSON: 'Look at it with read_text_file.' },
  examples: [
    { files, input: { path: 'config.json', query: 'servers[0]' }, shows: '3:   "port": 8080' },
    { files, input: { path: 'config.json', query: 'servers[0].name' }, fails: 'NOT_FOUND' },
    { files: { 'bad.json': '{\n  "a": 1\n  "b": 2\n}\n' }, input: { path: 'bad.json' }, fails: 'INVALID_JSON' },
  ],
  uses: { texts: Text },
  async run({ path, query = '', encoding: given, ...request }, { texts }, call) {
    const keys = parseQuery(query);
    const { text, encoding, dirty, lossless } = await texts.read(path, { encoding: given });
    const { JsonFault, readJson } = await import('../json/read-json');
    try {
      if (!lossless) {
        throw new JsonFault(`bytes are not valid ${encoding.name}; pass the right encoding`, text.indexOf('\ufffd'));
      }
      return { ...(await readJson(text, { ...request, keys }, call)), encoding: encoding.name, dirty };
    } catch (error) {
      if (!(error instanceof JsonFault)) throw error;
      throw call.error('INVALID_JSON', `${path.relative}, ${await placeOf(text, error.offset)}: ${error.message}.`);
    }
  },
  text: ({ content, encoding, dirty, ...slice }) =>
    withFooter(withCutNotice(content, slice) || '(The offset is past the last line.)', {
      truncated: slice.truncated || null,
      nextOffset: slice.nextOffset,
      nextCharacter: slice.nextCharacter,
      encoding: encoding === 'utf-8' ? null : encoding,
      dirty: dirty || null,
    }),
});
