import { defineRoute, path, z, type Exchange, type RouteReply } from '../../../src/sdk';
import type { Transfer } from './tus';
import { Uploads } from './uploads';

async function answer(exchange: Exchange, transfer?: Transfer): Promise<RouteReply> {
  const { speakTus } = await import('./tus');
  await speakTus(exchange, transfer);
  return 'handled';
}

/** `Upload-Metadata` is a list of `key base64` pairs. Clients add keys of their own, which are left out. */
function metadataOf(header: string): Record<string, string> {
  const pairs = header.split(',').map((pair) => pair.trim().split(' '));
  return Object.fromEntries(
    pairs
      .filter(([key = '']) => ['workspaceId', 'path', 'overwrite'].includes(key))
      .map(([key = '', value = '']) => [key, Buffer.from(value, 'base64').toString()]),
  );
}

const upload = { effect: 'write', tool: 'write_binary_file' } as const;

export const uploadRoutes = [
  defineRoute({
    ...upload,
    methods: ['OPTIONS'],
    path: '/uploads',
    summary: 'The tus version and extensions that are supported.',
    input: {},
    run: (_input, _services, call) => answer(call),
  }),
  defineRoute({
    ...upload,
    methods: ['POST'],
    path: '/uploads',
    summary: 'Start a tus 1.0 upload. Its metadata is workspaceId, path and overwrite.',
    input: {
      path: path('Where the file lands'),
      overwrite: z.enum(['true', '1', 'false', '0', '']).optional().describe('Replace an existing file'),
    },
    fromHeaders: (headers) => metadataOf(String(headers['upload-metadata'] ?? '')),
    uses: { uploads: Uploads },
    run: async ({ path, overwrite }, { uploads }, call) =>
      answer(call, await uploads.prepare({ path, overwrite: overwrite === 'true' || overwrite === '1' })),
  }),
  defineRoute({
    ...upload,
    methods: ['HEAD', 'PATCH', 'DELETE'],
    path: '/uploads/:uploadId',
    summary: "Ask for an upload's offset, send more of it, or give it up. The last answer has X-Change-Id.",
    input: { uploadId: z.string().describe('From the Location of the answer that started it') },
    routeBy: 'uploadId',
    uses: { uploads: Uploads },
    run: ({ uploadId }, { uploads }, call) => answer(call, uploads.find(uploadId, call.access)),
  }),
];
