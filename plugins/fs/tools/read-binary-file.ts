import { defineTool, Editor, FileSystem, pageOutput, path, withFooter, z } from '../../../src/sdk';

/** In base64 this is 5 MB, the most that the strictest model takes. */
const MAX_PICTURE_BYTES = 3_750_000;

/** The formats that models take, by their first bytes in hex. A name can lie, and a model refuses a wrong type. */
const PICTURES = Object.entries({
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
});

export default defineTool({
  name: 'read_binary_file',
  summary: "Look at a picture, or read a file's bytes as base64.",
  details:
    'With no `offset` or `limit`, a PNG, JPEG, GIF or WebP file of up to 3.75 MB goes to the model as a picture. ' +
    'The bytes are those on the disk, without unsaved text. `GET /api/files` streams a file of any size.',
  effect: 'read',
  input: {
    path: path('The file', { mustExist: true }),
    offset: z.number().int().min(1).optional().describe('First byte, from 1'),
    limit: z.number().int().min(1).optional().describe('Most bytes'),
  },
  output: z.object({
    contentBase64: z.string(),
    totalBytes: z.number(),
    pictureType: z
      .string()
      .nullable()
      .describe('The MIME type, if the content is a whole picture that a model can see'),
    dirty: z.boolean().describe('Whether the editor has unsaved text, which these bytes lack'),
    ...pageOutput,
  }),
  examples: [
    { files: { 'data.bin': new Uint8Array([0, 1, 2, 253, 254, 255]) }, input: { path: 'data.bin' }, shows: 'AAEC/f7/' },
    { files: { 'a.txt': 'abcdefghi' }, input: { path: 'a.txt', offset: 4, limit: 3 }, shows: 'nextOffset=7' },
  ],
  uses: { files: FileSystem, editor: Editor },
  async run({ path, offset, limit }, { files, editor }, { budget, error }) {
    const file = await files.open(path.resource);
    try {
      const totalBytes = file.stat.size;
      const from = Math.min((offset ?? 1) - 1, totalBytes);
      // A multiple of 3, so that the pages' base64 can be joined as it is.
      const most = Math.min(limit ?? Infinity, Math.floor(budget.bytes / 4) * 3, totalBytes - from);
      let bytes = await file.read(from, most);
      const start = offset === undefined && limit === undefined ? bytes.toString('hex', 0, 12) : '';
      const [type] = PICTURES.find(([, signature]) => signature.test(start)) ?? [];
      const pictureType = totalBytes <= MAX_PICTURE_BYTES ? (type ?? null) : null;
      if (type && !pictureType && budget.format === 'text') {
        throw error(
          'TOO_LARGE',
          `${path.relative} is over the 3.75 MB limit for a picture. Scale it down, or pass limit for bytes.`,
        );
      }
      if (pictureType && most < totalBytes) bytes = await file.read(0, totalBytes);
      const truncated = bytes.length > 0 && from + bytes.length < totalBytes;
      return {
        contentBase64: bytes.toString('base64'),
        totalBytes,
        pictureType,
        dirty: editor.document(path.resource)?.dirty ?? false,
        truncated,
        nextOffset: truncated ? from + bytes.length + 1 : null,
      };
    } finally {
      await file.close();
    }
  },
  text: ({ contentBase64, totalBytes, pictureType, dirty, truncated, nextOffset }) =>
    withFooter(pictureType ? '' : contentBase64, {
      pictureType,
      totalBytes,
      truncated: truncated || null,
      nextOffset,
      dirty: dirty || null,
    }),
  image: ({ contentBase64, pictureType }) => (pictureType ? { data: contentBase64, mimeType: pictureType } : undefined),
});
