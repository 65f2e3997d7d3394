import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type Koa from 'koa';
import { Kernel } from '../kernel/kernel';
import { tokenNeeded } from '../kernel/policy';
import { messageOf } from '../ports/errors';
import { Listeners } from '../ports/events';
import { Host } from '../ports/host';
import { nameList, Settings } from '../ports/settings';
import { inject, service } from '../ports/token';
import { admit, isLoopback } from './access/admission';
import { apiRoutes } from './api';
import { close, createApp, listen, type State } from './app';
import { mcpOverHttp } from './mcp/http';
import { Router } from './windows/router';

export type EndpointStatus =
  | { readonly state: 'stopped' }
  | { readonly state: 'serving'; readonly url: string }
  | { readonly state: 'failed'; readonly reason: string };

/** The MCP port. */
@service()
export class McpEndpoint {
  status: EndpointStatus = { state: 'stopped' };
  private server?: Server;
  private readonly changed = new Listeners();
  readonly onChange = this.changed.add;

  constructor(
    private readonly kernel: Kernel,
    @inject(Settings) private readonly settings: Settings,
    @inject(Host) private readonly host: Host,
  ) {}

  async start(): Promise<EndpointStatus> {
    if (this.server) return this.status;
    const { host, port, path } = this.settings.current;
    try {
      if (!isLoopback(host)) throw new Error(`${host} is not a loopback address`);
      this.server = await listen(this.app(), { host, port });
      const bound = (this.server.address() as AddressInfo).port;
      this.status = { state: 'serving', url: `http://${host.includes(':') ? `[${host}]` : host}:${bound}${path}` };
    } catch (error) {
      this.status = { state: 'failed', reason: `Cannot listen on port ${port}: ${messageOf(error)}` };
    }
    this.changed.notify();
    return this.status;
  }

  async stop(): Promise<void> {
    if (this.server) await close(this.server);
    this.server = undefined;
    this.status = { state: 'stopped' };
    this.changed.notify();
  }

  dispose(): Promise<void> {
    return this.stop();
  }

  private app(): Koa<State> {
    const mcp = mcpOverHttp(this.kernel.get(Router));
    return createApp(this.host)
      .use(async (context, next) => {
        const { trusted } = await admit(context.req, this.host.stateFolder);
        if (this.settings.current.requireToken && !trusted) throw tokenNeeded('This gateway requires the token');
        const { workspace, tools, readOnly } = context.query;
        context.state.caller = {
          audience: 'agent',
          trusted,
          workspace: workspace?.toString(),
          tools: tools === undefined ? undefined : nameList(tools),
          readOnly: readOnly !== undefined && readOnly !== '0' && readOnly !== 'false',
        };
        await (context.path === this.settings.current.path ? mcp(context, next) : next());
      })
      .use(apiRoutes(this.kernel));
  }
}
