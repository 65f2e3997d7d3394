import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Middleware } from 'koa';
import { GatewayError, toGatewayError } from '../../ports/errors';
import type { State } from '../app';
import { readJson } from '../body';
import type { Backend, Service } from './backend';
import { failure, isMessage, isRequest, namesItsRevision, RPC } from './messages';
import { Responder } from './responder';

const EARLIER_REVISION = /^202[45]-\d\d-\d\d$/;
const EVENT_STREAM = { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-cache' };

/** Streamable HTTP with no sessions, so that a client's connection survives a restart or a takeover. */
export function mcpOverHttp(backend: Backend): Middleware<State> {
  const responder = new Responder();
  return async (context) => {
    const { req: request, res: response } = context;
    if (context.method !== 'POST') {
      context.status = 405;
      context.set('Allow', 'POST');
      context.body = { error: new GatewayError('UNSUPPORTED', 'The MCP endpoint takes only POST.') };
      return;
    }
    context.respond = false;
    let body: unknown;
    try {
      body = await readJson(request);
    } catch (thrown) {
      const error = toGatewayError(thrown);
      return sendJson(response, error.code === 'TOO_LARGE' ? 413 : 400, failure(null, RPC.parseError, String(error)));
    }
    const format = context.query.format === 'json' ? 'json' : 'text';
    const service: Service = { backend, options: { caller: context.state.caller, format } };
    const revision = context.get('MCP-Protocol-Version');
    // The newer SDK also refuses a revision that neither speaks.
    if (namesItsRevision(body) || (revision !== '' && !EARLIER_REVISION.test(revision))) {
      await (await import('./revision-2026')).serveRequest(service, request, response, body);
    } else await serveEarlier(responder, service, request, response, body);
  };
}

async function serveEarlier(
  responder: Responder,
  service: Service,
  { headers }: IncomingMessage,
  response: ServerResponse,
  body: unknown,
): Promise<void> {
  const calls = new Set<AbortController>();
  response.once('close', () => calls.forEach((call) => call.abort()));
  // Any id is accepted later: it only tells clients apart.
  if (isMessage(body) && body.method === 'initialize') response.setHeader('Mcp-Session-Id', randomUUID());
  const sendEvent = (message: object): void => {
    if (!response.headersSent) response.writeHead(200, EVENT_STREAM);
    response.write(`event: message\ndata: ${JSON.stringify(message)}\n\n`);
  };
  const session = headers['mcp-session-id']?.toString();
  const notify = headers.accept?.includes('text/event-stream') ? sendEvent : undefined;

  const answer = await responder.answer(body, { ...service, session, notify, calls });
  if (response.headersSent) {
    for (const message of answer ? [answer].flat() : []) sendEvent(message);
    response.end();
  } else if (answer) sendJson(response, 'id' in answer && answer.id === null ? 400 : 200, answer);
  // A cancelled request gets no answer, which only a stream can express.
  else if (isMessage(body) && isRequest(body)) response.writeHead(200, EVENT_STREAM).end();
  else response.writeHead(202).end();
}

function sendJson(response: ServerResponse, status: number, message: object): void {
  const text = JSON.stringify(message);
  response.writeHead(status, { 'Content-Type': 'application/json', 'Content-Length': Buffer.byteLength(text) });
  response.end(text);
}
