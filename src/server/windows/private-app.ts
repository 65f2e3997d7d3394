import type { IncomingMessage } from 'node:http';
import type Koa from 'koa';
import type { Kernel } from '../../kernel/kernel';
import { GatewayError } from '../../ports/errors';
import { Host } from '../../ports/host';
import { apiRoutes } from '../api';
import { createApp, type State } from '../app';
import { forwardedCaller } from './forward';

/** Serves the byte routes that the port's holder forwards. They run here, and go no further. */
export function privateApp(kernel: Kernel, knowsSecret: (request: IncomingMessage) => boolean): Koa<State> {
  return createApp(kernel.get(Host))
    .use(async (context, next) => {
      if (!knowsSecret(context.req)) throw new GatewayError('DENIED', 'Only other windows may use this socket.');
      context.state.caller = forwardedCaller(context.req);
      await next();
    })
    .use(apiRoutes(kernel));
}
