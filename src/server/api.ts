import Router from '@koa/router';
import type { Middleware } from 'koa';
import { describeTool } from '../kernel/describe';
import type { Kernel } from '../kernel/kernel';
import { Host } from '../ports/host';
import { signalOf, type State } from './app';
import { readJson } from './body';
import { sendDownload } from './download';
import { openApiDocument } from './openapi';

/** What runs the requests of a port: one kernel, or something that chooses among windows. */
export type Dispatch = Pick<Kernel, 'tools' | 'call' | 'serve'>;

/** The REST mirror, the plugins' byte routes and `/healthz`: what both ports serve. */
export function apiRoutes(kernel: Kernel, dispatch: Dispatch = kernel): Middleware<State> {
  const router = new Router<State>();
  const { version } = kernel.get(Host);

  router.get('/healthz', (context) => {
    context.body = { name: 'workspace-gateway', version, ready: true };
  });
  router.get('/api/tools', (context) => {
    const plugins = kernel.catalogue.plugins.map(({ name, summary }) => ({ name, summary }));
    context.body = { plugins, tools: dispatch.tools(context.state.caller).map(describeTool) };
  });
  router.get('/api/openapi.json', (context) => {
    context.body = openApiDocument(kernel, context.state.caller, dispatch.tools(context.state.caller));
  });
  router.post('/api/tools/:name', async (context) => {
    const options = { caller: context.state.caller, format: 'json', signal: signalOf(context.res) } as const;
    context.body = await dispatch.call(context.params.name ?? '', await readJson(context.req), options);
  });

  for (const route of kernel.catalogue.plugins.flatMap(({ routes = [] }) => routes)) {
    router.register(`/api${route.path}`, [...route.methods], async (context) => {
      // These three belong to the caller, not to the route.
      const query = Object.entries(context.query).filter(
        ([name]) => !['workspace', 'tools', 'readOnly'].includes(name),
      );
      const input = { ...Object.fromEntries(query), ...route.fromHeaders?.(context.headers), ...context.params };
      const options = { caller: context.state.caller, format: 'json', signal: signalOf(context.res) } as const;
      const reply = await dispatch.serve(route, input, { request: context.req, response: context.res }, options);
      if (reply === 'handled') context.respond = false;
      else if ('json' in reply) context.body = reply.json;
      else await sendDownload(context, reply.download);
    });
  }
  return router.routes() as Middleware<State>;
}
