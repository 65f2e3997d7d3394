import type { IncomingMessage } from 'node:http';
import getRawBody from 'raw-body';
import { GatewayError, messageOf } from '../ports/errors';
import { parseJson } from './parse-json';

const MAX_JSON_BYTES = 64 * 1024 * 1024;

/** The request's JSON body; undefined if it has none. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  const bytes = await getRawBody(request, { length: request.headers['content-length'], limit: MAX_JSON_BYTES }).catch(
    (error: unknown) => {
      // Drained, so that the client finishes sending and sees the answer instead of a broken pipe.
      request.resume();
      throw (error as getRawBody.RawBodyError).type === 'entity.too.large'
        ? new GatewayError('TOO_LARGE', 'The request is over the limit of 64 MiB. Send large files to /api/uploads.')
        : new GatewayError(
            'INVALID_INPUT',
            `The request's body did not arrive whole (${messageOf(error)}). Send it again.`,
          );
    },
  );
  if (bytes.length === 0) return undefined;
  try {
    return await parseJson(bytes);
  } catch (error) {
    throw new GatewayError('INVALID_INPUT', `The request's body is not JSON in UTF-8: ${messageOf(error)}.`);
  }
}
