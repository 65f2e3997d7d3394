import type { RawBodyError } from 'raw-body';
import { defineRoute, GatewayError, z } from '../../src/sdk';
import { coverId, Covers } from './covers';
import { coverTooLarge, MAX_COVER_BYTES } from './picture';

const shared = { tool: 'export_disguised_image', uses: { covers: Covers } };
const id = coverId.describe('The cover');

export const coverRoutes = [
  defineRoute({
    ...shared,
    methods: ['GET'],
    path: '/export-covers',
    summary: 'The covers for disguised images, and which one is chosen.',
    effect: 'read',
    input: {},
    run: async (_, { covers }) => ({ json: await covers.list() }),
  }),
  defineRoute({
    ...shared,
    methods: ['POST'],
    path: '/export-covers',
    summary: 'Store the body, a PNG or JPEG, as the custom cover, and choose it.',
    effect: 'write',
    input: {},
    async run(_, { covers }, { request }) {
      const { default: getRawBody } = await import('raw-body');
      const options = { length: request.headers['content-length'], limit: MAX_COVER_BYTES };
      const bytes = await getRawBody(request, options).catch((error: unknown) => {
        // Drained, so that the client finishes sending and sees the answer.
        request.resume();
        if ((error as RawBodyError).type === 'entity.too.large') throw coverTooLarge('The upload');
        throw new GatewayError('INVALID_INPUT', 'The picture did not arrive whole. Send it again.');
      });
      await covers.upload(bytes);
      return { json: await covers.list() };
    },
  }),
  defineRoute({
    ...shared,
    methods: ['GET'],
    path: '/export-covers/:id',
    summary: "A cover's picture.",
    effect: 'read',
    input: { id, v: z.string().optional().describe('Ignored; it changes when the picture does') },
    async run({ id }, { covers }, { response }) {
      const { bytes, mimeType } = await covers.picture(id);
      response.writeHead(200, {
        'Content-Type': mimeType,
        'Content-Length': bytes.length,
        'Cache-Control': 'private, no-cache',
        'Cross-Origin-Resource-Policy': 'same-origin',
      });
      response.end(bytes);
      return 'handled';
    },
  }),
  defineRoute({
    ...shared,
    methods: ['PUT'],
    path: '/export-covers/:id',
    summary: 'Choose the cover that disguised images get by default.',
    effect: 'write',
    input: { id },
    async run({ id }, { covers }) {
      await covers.choose(id);
      return { json: await covers.list() };
    },
  }),
];
