import { request as send, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { Exchange } from '../../kernel/define';
import type { Caller } from '../../kernel/policy';
import { windowGone } from './link';
import type { WindowRecord } from './records';

const CALLER_HEADER = 'x-gateway-caller';
const PER_CONNECTION = ['connection', 'keep-alive', 'expect', 'upgrade'];

/** Streams a byte route's request to the window that owns it, and the response back. */
export async function forward(to: WindowRecord, { request, response }: Exchange, caller: Caller): Promise<void> {
  const headers = {
    ...endToEnd(request.headers),
    // Keeps the window reading after an early refusal, which a broken pipe would otherwise hide.
    connection: 'keep-alive',
    authorization: `Bearer ${to.secret}`,
    [CALLER_HEADER]: Buffer.from(JSON.stringify(caller)).toString('base64'),
  };
  const sent = send({ socketPath: to.socket, method: request.method, path: request.url, headers, agent: false });
  response.once('close', () => {
    request.unpipe(sent).resume();
    sent.destroy();
  });
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    request.pipe(sent.once('response', resolve).on('error', () => reject(windowGone(to))));
  });
  response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers));
  await pipeline(answer, response);
}

/** The caller of a request that another window forwarded. */
export function forwardedCaller({ headers }: IncomingMessage): Caller {
  return JSON.parse(Buffer.from(String(headers[CALLER_HEADER]), 'base64').toString()) as Caller;
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !PER_CONNECTION.includes(name)));
}
