import { randomBytes } from 'node:crypto';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Kernel } from '../../kernel/kernel';
import { GatewayError, messageOf } from '../../ports/errors';
import { Listeners } from '../../ports/events';
import { service } from '../../ports/token';
import { newSecret } from '../access/token';
import { close, listen } from '../listen';

export interface WebOptions {
  /** Default: a free one. */
  readonly port?: number;
  readonly language?: string;
}

/** The web port: the file manager, the reference and the API, behind a token that is new at each start. */
@service()
export class WebService {
  /** The URL to open, with the token. Undefined while stopped. */
  url?: string;
  private running?: Promise<{ server: Server; url: string }>;
  private readonly changed = new Listeners();
  readonly onChange = this.changed.add;

  constructor(private readonly kernel: Kernel) {}

  /** Starts it unless it is running, and gives its URL. */
  async start(options: WebOptions = {}): Promise<string> {
    try {
      this.url = (await (this.running ??= this.serve(options))).url;
    } catch (error) {
      this.running = undefined;
      throw new GatewayError('UNAVAILABLE', `The web UI cannot listen: ${messageOf(error)}. Choose another port.`);
    }
    this.changed.notify();
    return this.url;
  }

  async stop(): Promise<void> {
    const running = await this.running?.catch(() => undefined);
    this.running = this.url = undefined;
    if (running?.server.listening) await close(running.server);
    this.changed.notify();
  }

  dispose(): Promise<void> {
    return this.stop();
  }

  private async serve({ port = 0, language }: WebOptions): Promise<{ server: Server; url: string }> {
    const token = newSecret();
    const base = `/${randomBytes(12).toString('hex')}`;
    const app = () => import('./web-app').then(({ webApp }) => webApp(this.kernel, { token, base, language }));
    const server = await listen(app, { host: '127.0.0.1', port });
    return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}/?token=${token}` };
  }
}
