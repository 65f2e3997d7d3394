import type Koa from 'koa';
import type { Kernel } from '../kernel/kernel';
import { tokenNeeded } from '../kernel/policy';
import { Host } from '../ports/host';
import { nameList, Settings } from '../ports/settings';
import { admit } from './access/admission';
import { apiRoutes } from './api';
import { createApp, type State } from './app';
import { mcpOverHttp } from './mcp/http';
import { urlPath } from './url-path';
import { Peers } from './windows/peers';
import { Router } from './windows/router';

/** What the MCP port serves, for every window on it. */
export function mcpApp(kernel: Kernel): Koa<State> {
  const [host, settings, peers, router] = [
    kernel.get(Host),
    kernel.get(Settings),
    kernel.get(Peers),
    kernel.get(Router),
  ];
  const mcp = mcpOverHttp(router);
  // Windows may differ in their path, and a client's URL must not depend on which of them holds the port.
  const isMcpPath = (path: string): boolean =>
    [settings.current, ...peers.list.map(({ record }) => record.facts)].some((window) => urlPath(window.path) === path);
  return createApp(host)
    .use(async (context, next) => {
      const { trusted } = await admit(context.req, host.stateFolder);
      if (!trusted && router.limits.every(({ requireToken }) => requireToken)) {
        throw tokenNeeded('This gateway requires the token');
      }
      const { workspace, tools, readOnly } = context.query;
      context.state.caller = {
        audience: 'agent',
        trusted,
        workspace: workspace?.toString(),
        tools: tools === undefined ? undefined : nameList(tools),
        readOnly: readOnly !== undefined && readOnly !== '0' && readOnly !== 'false',
      };
      await (isMcpPath(context.path) ? mcp(context, next) : next());
    })
    .use(apiRoutes(kernel, router));
}
