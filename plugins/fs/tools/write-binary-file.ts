import { Changes, defineTool, path, withFooter, z } from '../../../src/sdk';

export default defineTool({
  name: 'write_binary_file',
  summary: 'Create or overwrite a file with bytes.',
  effect: 'write',
  input: { path: path('The file'), contentBase64: z.string().describe('Its bytes, in Base64') },
  output: z.object({ path: z.string(), size: z.number().describe('In bytes'), changeId: z.string() }),
  examples: [
    { input: { path: 'data.bin', contentBase64: 'AAEC/w==' }, shows: 'Wrote 4 bytes to data.bin' },
    { input: { path: 'data.bin', contentBase64: 'data:image/png;base64,AAEC' }, fails: 'INVALID_INPUT' },
  ],
  uses: { changes: Changes },
  async run({ path, contentBase64 }, { changes }, call) {
    const content = fromBase64(contentBase64);
    if (!content) {
      throw call.error('INVALID_INPUT', 'contentBase64 is not valid Base64. Send it whole, with no "data:" prefix.');
    }
    const { id } = await changes.apply([{ kind: 'write', path, content, overwrite: true }]);
    return { path: path.relative, size: content.length, changeId: id };
  },
  text: ({ path, size, changeId }) => withFooter(`Wrote ${size} bytes to ${path}`, { changeId }),
});

/** Node skips what is not Base64, and stops at padding, without a word. Either makes the bytes come out too few. */
function fromBase64(text: string): Buffer | undefined {
  const bytes = Buffer.from(text, 'base64');
  const isWhole = (digits: string): boolean =>
    digits.length % 4 !== 1 && bytes.length === Buffer.byteLength(digits, 'base64');
  return isWhole(text) || isWhole(text.replace(/\s+/g, '')) ? bytes : undefined;
}
