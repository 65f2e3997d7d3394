import { clip, defineTool, FileSystem, settledPath, toGatewayError, z } from '../../../src/sdk';
import { excerptOutput, excerptText } from '../reading/excerpt';
import { TextReader } from '../reading/text-reader';

const MAX_FILES = 50;
const MAX_HEADING_BYTES = 200;
/** For each file's heading, notice and footer, or for the fields around its `content`. */
const FRAME_BYTES = { text: 210, json: 32 * 1024 } as const;
const WHOLE = { offset: 1, limit: 2000, withLineNumbers: true };

const result = excerptOutput.partial().extend({
  path: z.string(),
  error: z.object({ code: z.string(), message: z.string() }).optional().describe('In place of the other fields'),
});
type Result = z.output<typeof result>;

function sectionOf({ path, error, ...excerpt }: Result): string {
  const body = error ? `${error.code}: ${error.message}` : excerptText(excerptOutput.parse(excerpt));
  return `==> ${clip(path, MAX_HEADING_BYTES)}\n${body}\n`;
}

export default defineTool({
  name: 'read_files',
  summary: 'Read several text files at once. Continue a truncated one with read_text_file.',
  details: 'The files share one budget: small ones come whole, and large ones split what is left evenly.',
  effect: 'read',
  core: true,
  input: {
    paths: z
      .array(settledPath('A file', { mustExist: true }))
      .min(1)
      .max(MAX_FILES)
      .describe('The files'),
  },
  output: z.object({ files: z.array(result).describe('In the order asked, each as `read_text_file` gives it') }),
  examples: [
    {
      files: { 'a.txt': 'one\n', 'b.txt': 'two\n' },
      input: { paths: ['a.txt', 'c.txt', 'b.txt'] },
      shows: '==> b.txt\n1: two',
    },
  ],
  uses: { reader: TextReader, fileSystem: FileSystem },
  async run({ paths }, { reader, fileSystem }, { budget, signal }) {
    const jobs = await Promise.all(
      paths.map(async (path, index) => {
        const stat = 'error' in path ? undefined : await fileSystem.stat(path.resource).catch(() => undefined);
        return { path, index, size: stat?.size ?? 0, name: 'error' in path ? clip(path.given, 4096) : path.relative };
      }),
    );
    const files: Result[] = [];
    let room = budget.bytes;
    // Smallest first, so that what one leaves of its share goes to those that need it.
    for (const [done, { path, index, name }] of jobs.sort((a, b) => a.size - b.size).entries()) {
      const frame = FRAME_BYTES[budget.format] + Buffer.byteLength(clip(name, MAX_HEADING_BYTES));
      const bytes = Math.floor(room / (jobs.length - done)) - frame;
      let file: Result;
      try {
        if ('error' in path) throw path.error;
        file = { path: name, ...(await reader.read(path, WHOLE, { budget: { ...budget, bytes }, signal })) };
      } catch (thrown) {
        signal.throwIfAborted();
        const { code, message } = toGatewayError(thrown);
        file = { path: name, error: { code, message: clip(message, bytes + FRAME_BYTES.text - 40) } };
      }
      files[index] = file;
      room -= Buffer.byteLength(budget.format === 'text' ? sectionOf(file) : JSON.stringify(file));
    }
    return { files };
  },
  text: ({ files }) => files.map(sectionOf).join('').trimEnd(),
});
