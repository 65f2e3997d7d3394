import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Kernel } from '../../kernel/kernel';
import { GatewayError } from '../../ports/errors';
import { Listeners } from '../../ports/events';
import { Host } from '../../ports/host';
import { inject, service } from '../../ports/token';
import { bearerOf, isSecret, newSecret } from '../access/token';
import { apiRoutes } from '../api';
import { close, createApp, listen } from '../app';

/** The web port: the file manager and its API, behind a token that is new at each start. */
@service()
export class WebService {
  /** The URL to open, with the token. Undefined while stopped. */
  url?: string;
  private server?: Server;
  private readonly changed = new Listeners();
  readonly onChange = this.changed.add;

  constructor(
    private readonly kernel: Kernel,
    @inject(Host) private readonly host: Host,
  ) {}

  async start(port = 0): Promise<string> {
    if (this.url) return this.url;
    const token = newSecret();
    const app = createApp(this.host)
      .use(async (context, next) => {
        if (!isSecret(bearerOf(context.get('Authorization')), token)) throw new GatewayError('DENIED', 'No token.');
        context.state.caller = { audience: 'person', trusted: true };
        await next();
      })
      .use(apiRoutes(this.kernel));
    this.server = await listen(app, { host: '127.0.0.1', port });
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/?token=${token}`;
    this.changed.notify();
    return this.url;
  }

  async stop(): Promise<void> {
    if (this.server) await close(this.server);
    this.server = this.url = undefined;
    this.changed.notify();
  }

  dispose(): Promise<void> {
    return this.stop();
  }
}
