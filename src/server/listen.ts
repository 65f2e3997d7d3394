import { once } from 'node:events';
import { createServer, type Server, type ServerOptions } from 'node:http';
import type { ListenOptions } from 'node:net';
import type Koa from 'koa';

type App = Pick<Koa, 'callback'>;

/** Given a way to load the app, it loads it at the first request: most windows never get one, and Koa is slow to load. */
export async function listen(
  app: App | (() => Promise<App>),
  where: ListenOptions,
  options?: ServerOptions,
): Promise<Server> {
  let handler: Promise<ReturnType<App['callback']>> | undefined;
  // Uploads take as long as they take. Idle connections are kept, since each new one costs a look-up of its owner.
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 120_000, ...options }, (request, response) => {
    handler ??= Promise.resolve(typeof app === 'function' ? app() : app).then((loaded) => loaded.callback());
    handler.then((handle) => handle(request, response)).catch(() => response.destroy());
  });
  await once(server.listen(where), 'listening');
  return server;
}

export async function close(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  server.closeAllConnections();
  await closed;
}
