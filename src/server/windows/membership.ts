import { mkdir } from 'node:fs/promises';
import type { IncomingMessage, Server } from 'node:http';
import { hostname } from 'node:os';
import nodePath from 'node:path';
import type { Duplex } from 'node:stream';
import { Kernel } from '../../kernel/kernel';
import { service } from '../../ports/token';
import { bearerOf, isSecret, newSecret } from '../access/token';
import { close, listen } from '../listen';
import { fromLine, onLines, toLine } from '../json-lines';
import { McpConnection } from '../mcp/connection';
import { Peers } from './peers';
import { socketPaths, type Channel } from './private-socket';
import { Records } from './records';
import { Router } from './router';

/** A forwarded request carries other windows' deny globs in a header. */
const MAX_HEADER_BYTES = 1024 * 1024;

/** This window's place among those on its port: its private socket, and what comes in over it. */
@service()
export class Membership {
  private server?: Server;
  private readonly channels = new Set<Duplex>();

  constructor(
    private readonly kernel: Kernel,
    private readonly peers: Peers,
    private readonly router: Router,
  ) {}

  async join(port: number): Promise<void> {
    const name = Records.newName();
    const secret = newSecret();
    const knowsSecret = ({ headers }: IncomingMessage): boolean => isSecret(bearerOf(headers.authorization), secret);
    const server = (this.server = await this.listen(name, knowsSecret));
    server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
      socket.on('error', () => undefined);
      if (!knowsSecret(request)) return void socket.destroy();
      socket.unshift(head);
      this.accept(request.headers.upgrade as Channel, socket);
    });
    const address = { name, port, secret, socket: server.address() as string, machine: hostname(), pid: process.pid };
    await this.peers.join(address, this.router.runHere);
  }

  async leave(): Promise<void> {
    const { server } = this;
    this.server = undefined;
    // The links close first, so that the calls of a bridge that is cut off are not cancelled in other windows.
    const left = Promise.all([server && close(server), this.peers.leave()]);
    for (const channel of this.channels) channel.destroy();
    await left;
  }

  private accept(channel: Channel, socket: Duplex): void {
    this.channels.add(socket);
    socket.once('close', () => this.channels.delete(socket));
    if (channel === 'link') return void this.peers.add(socket, this.router.runHere);
    const connection = new McpConnection(this.router, (message) => socket.write(toLine(message)));
    onLines(socket, (line) => void connection.receive(fromLine(line)));
    socket.once('end', () => socket.destroy()).once('close', () => connection.close());
  }

  private async listen(name: string, knowsSecret: (request: IncomingMessage) => boolean): Promise<Server> {
    const app = () => import('./private-app').then(({ privateApp }) => privateApp(this.kernel, knowsSecret));
    const { records } = this.peers;
    await records.prepare();
    let failure: unknown;
    // Some file systems, as network ones, hold no sockets.
    for (const path of socketPaths(records.folder, name)) {
      try {
        const folder = nodePath.dirname(path);
        if (process.platform !== 'win32' && folder !== records.folder) await mkdir(folder, { mode: 0o700 });
        return await listen(app, { path }, { maxHeaderSize: MAX_HEADER_BYTES });
      } catch (error) {
        failure = error;
      }
    }
    throw failure;
  }
}
