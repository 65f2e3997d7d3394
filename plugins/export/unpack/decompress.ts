import { pipeline, Readable, type Transform } from 'node:stream';
import { GatewayError, messageOf } from '../../../src/sdk';
import { damaged } from './archive';

/** Larger than zlib's default, which costs a trip to another thread for every 16 KiB. */
export const ZLIB_OPTIONS = { chunkSize: 256 * 1024 } as const;

/** What a zlib stream makes of the chunks. It works on another thread, and only as fast as it is read. */
export async function* decompress(chunks: AsyncIterable<Buffer>, zlib: Transform): AsyncGenerator<Buffer> {
  try {
    // A failure reaches the loop through the last stream.
    yield* pipeline(Readable.from(chunks, { highWaterMark: 2 }), zlib, () => undefined) as AsyncIterable<Buffer>;
  } catch (error) {
    throw error instanceof GatewayError ? error : damaged(messageOf(error));
  }
}
