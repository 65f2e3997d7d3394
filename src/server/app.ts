import type { ServerResponse } from 'node:http';
import Koa from 'koa';
import type { Caller } from '../kernel/policy';
import { GatewayError, messageOf, toGatewayError } from '../ports/errors';
import type { Host } from '../ports/host';

/** What a port's admission middleware leaves for the routes behind it. */
export interface State {
  caller: Caller;
}

const STATUS: Readonly<Record<string, number>> = {
  INVALID_INPUT: 400,
  AMBIGUOUS_WORKSPACE: 400,
  DENIED: 403,
  OUTSIDE_WORKSPACE: 403,
  NOT_FOUND: 404,
  EXISTS: 409,
  CONFLICT: 409,
  UNSAVED_CHANGES: 409,
  TOO_LARGE: 413,
  CANCELLED: 499,
  INTERNAL: 500,
  NOT_READY: 503,
  UNAVAILABLE: 503,
  TIMEOUT: 504,
  NO_SPACE: 507,
};

/** A Koa app whose failures and unknown routes are answered in JSON. */
export function createApp(host: Host): Koa<State> {
  const app = new Koa<State>();
  app.on('error', (error) => host.log(`A response broke off: ${messageOf(error)}`));
  app.use(async (context, next) => {
    context.set('X-Content-Type-Options', 'nosniff');
    try {
      await next();
      if (context.respond !== false && context.status === 404 && context.body === undefined) {
        throw new GatewayError('NOT_FOUND', `There is no route ${context.method} ${context.path}.`);
      }
    } catch (thrown) {
      const error = toGatewayError(thrown);
      if (context.headerSent) return void context.res.destroy();
      context.respond = true;
      context.status = STATUS[error.code] ?? 422;
      context.type = 'json';
      context.body = { error };
    }
  });
  return app;
}

/** Aborts when the client goes away before it has its answer. */
export function signalOf(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.once('close', () => {
    if (!response.writableFinished) controller.abort();
  });
  return controller.signal;
}
