import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Kernel } from '../kernel/kernel';
import { codeOf, messageOf } from '../ports/errors';
import { Listeners } from '../ports/events';
import { Host } from '../ports/host';
import { Settings, type SettingValues } from '../ports/settings';
import { inject, service } from '../ports/token';
import { isLoopback } from './access/admission';
import { close, listen } from './listen';
import { endpointUrl } from './url-path';
import { Membership } from './windows/membership';
import { Peers } from './windows/peers';

export interface EndpointFailure {
  readonly state: 'failed';
  readonly port: number;
  /** Another program has the port; the system refuses it; or something else, which `detail` tells. */
  readonly cause: 'taken' | 'forbidden' | 'other';
  readonly detail: string;
  /** The cause and the remedy, for the log and the command line. */
  readonly reason: string;
}

/** `serving`: this window holds the port. `joined`: another does, and serves this one's workspaces too. */
export type EndpointStatus =
  { readonly state: 'stopped' } | { readonly state: 'serving' | 'joined'; readonly url: string } | EndpointFailure;

/** How long a port may stay taken while a dying window lets go of it, or another has won it and is yet to say so. */
const CONTEST_MS = 1000;
/** Nothing tells when another program lets go of the port. */
const RETRY_MS = 3000;

/** The MCP port: this window holds it, or stands ready to take it over. It follows the settings. */
@service()
export class McpEndpoint {
  status: EndpointStatus = { state: 'stopped' };
  private wanted = false;
  private joinedAs?: Pick<SettingValues, 'host' | 'port'>;
  private server?: Server;
  private retry?: NodeJS.Timeout;
  private settled = Promise.resolve(this.status);
  private readonly changed = new Listeners();
  readonly onChange = this.changed.add;

  constructor(
    private readonly kernel: Kernel,
    private readonly membership: Membership,
    private readonly peers: Peers,
    @inject(Settings) private readonly settings: Settings,
    @inject(Host) private readonly host: Host,
  ) {
    settings.onChange(() => void this.settle());
    peers.onChange(() => void this.settle());
  }

  start(): Promise<EndpointStatus> {
    this.wanted = true;
    return this.settle();
  }

  async stop(): Promise<void> {
    this.wanted = false;
    await this.settle();
  }

  dispose(): Promise<void> {
    return this.stop();
  }

  /** Brings the endpoint in line with what is wanted now, after any earlier round. */
  private settle(): Promise<EndpointStatus> {
    return (this.settled = this.settled.then(async () => {
      const settings = this.settings.current;
      const status = await this.reconcile(settings).catch((error: unknown) => failureOf(error, settings.port));
      clearTimeout(this.retry);
      if (status.state === 'failed' && status.cause === 'taken') {
        this.retry = setTimeout(() => void this.settle(), RETRY_MS).unref();
      }
      if (JSON.stringify(status) !== JSON.stringify(this.status)) {
        this.status = status;
        this.host.log('reason' in status ? status.reason : `MCP ${Object.values(status).join(' ')}`);
        this.changed.notify();
      }
      return status;
    }));
  }

  private async reconcile({ host, port, path }: SettingValues): Promise<EndpointStatus> {
    if (!this.wanted || this.joinedAs?.host !== host || this.joinedAs.port !== port) await this.leave();
    if (!this.wanted) return { state: 'stopped' };
    if (!isLoopback(host)) throw new Error(`${host} is not a loopback address`);
    const isNew = !this.joinedAs;
    // Before the port, so that no call is routed before every window is known. A free port is shared with nobody.
    if (isNew && port !== 0) await this.membership.join(port);
    this.joinedAs = { host, port };
    if (!this.server) {
      const contested = isNew ? this.peers.list.length > 0 : this.status.state === 'joined';
      await this.contend(host, port, contested ? CONTEST_MS : 0);
    }
    const bound = (this.server?.address() as AddressInfo | undefined)?.port ?? port;
    const url = endpointUrl({ host, port: bound, path });
    return { state: this.server ? 'serving' : 'joined', url };
  }

  /** Returns when this window or another holds the port. */
  private async contend(host: string, port: number, patienceMs: number): Promise<void> {
    const app = () => import('./mcp-app').then(({ mcpApp }) => mcpApp(this.kernel));
    const deadline = performance.now() + patienceMs;
    for (let pause = 1; ; pause = Math.min(pause * 2, 50)) {
      try {
        this.server = await listen(app, { host, port });
        return await this.peers.claimPort();
      } catch (error) {
        if (codeOf(error) !== 'EADDRINUSE') throw error;
        if (this.peers.list.some(({ record }) => record.facts.holdsPort)) return;
        if (performance.now() >= deadline) throw error;
        await sleep(pause);
      }
    }
  }

  private async leave(): Promise<void> {
    const { server } = this;
    this.server = this.joinedAs = undefined;
    // In one turn: the port is free when the others hear of it, and the dropped calls cancel nothing in their windows.
    await Promise.all([server && close(server), this.membership.leave()]);
  }
}

function failureOf(error: unknown, port: number): EndpointFailure {
  const { syscall, port: refused } = error as { syscall?: string; port?: number };
  const code = syscall === 'listen' && refused === port ? codeOf(error) : undefined;
  const cause = code === 'EADDRINUSE' ? 'taken' : code === 'EACCES' || code === 'EPERM' ? 'forbidden' : 'other';
  const detail = messageOf(error);
  const what = {
    taken: `Port ${port} is held by another program.`,
    forbidden: `The system does not permit listening on port ${port}.`,
    other: `Cannot listen on port ${port}: ${detail}.`,
  }[cause];
  const reason = `${what} Choose another ${cause === 'other' ? 'address with --host and' : 'with'} --port, or in the settings under workspaceWebGateway.mcp.`;
  return { state: 'failed', port, cause, detail, reason };
}
