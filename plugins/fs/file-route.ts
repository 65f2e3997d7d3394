import { defineRoute, FileSystem, nameOf, path, z } from '../../src/sdk';

export const fileRoute = defineRoute({
  methods: ['GET', 'HEAD'],
  path: '/files/:workspaceId/*path',
  summary: "A file's bytes, with Range and ETag.",
  effect: 'read',
  tool: 'read_text_file',
  input: {
    path: path('The file', { mustExist: true }),
    download: z.string().optional().describe('1 to save the file instead of showing it'),
    v: z.string().optional().describe('Ignored; a new value makes a browser load the file again'),
  },
  uses: { files: FileSystem },
  async run({ path, download }, { files }) {
    const file = await files.open(path.resource);
    return { download: { file, name: nameOf(path.entry), attachment: download === '1' } };
  },
});
