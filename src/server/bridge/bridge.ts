import { watch, type FSWatcher } from 'node:fs';
import type { Socket } from 'node:net';
import { fromLine, onLines, toLine } from '../json-lines';
import { McpConnection } from '../mcp/connection';
import { failure, isMessage, RPC, TOOLS_CHANGED } from '../mcp/messages';
import { Unanswered } from '../mcp/unanswered';
import { windowGone } from '../windows/link';
import { openChannel } from '../windows/private-socket';
import { Records } from '../windows/records';
import { onClientLines } from './client-lines';
import { NoWindow } from './no-window';

/**
 * Relays MCP between standard input and output and any window on a port, until the client closes its end. It goes by
 * the windows' private sockets, so it needs no token, and sends nothing to whatever else may hold the port.
 */
export async function runBridge(stateFolder: string, port: number): Promise<void> {
  const records = new Records(stateFolder);
  await records.prepare();
  await new Bridge(records, port).run();
}

class Bridge {
  private window?: Socket;
  private watcher?: FSWatcher;
  private queue = Promise.resolve();
  private initialized = false;
  private stopped = false;
  private readonly unanswered = new Unanswered();
  private relayed = new Unanswered();
  private readonly noWindow: NoWindow;
  private readonly fallback: McpConnection;

  constructor(
    private readonly records: Records,
    private readonly port: number,
  ) {
    this.noWindow = new NoWindow(records, port);
    this.fallback = new McpConnection(this.noWindow, (message) => this.reply(message));
  }

  async run(): Promise<void> {
    this.seek();
    onClientLines((line) => {
      const body = fromLine(line);
      this.unanswered.asked(body);
      this.inTurn(() => this.relay(line, body));
    });
    await this.unanswered.finished(process.stdin);
    this.stopped = true;
    await this.queue;
    this.watcher?.close();
    this.window?.destroy();
  }

  /** Messages keep their order, though some have to wait for a connection. */
  private inTurn(step: () => Promise<void>): void {
    this.queue = this.queue.then(step).catch((error: unknown) => console.error(error));
  }

  private async relay(line: string, body: unknown): Promise<void> {
    if (!this.window) await this.connect();
    if (isMessage(body) && body.method === 'notifications/initialized') this.initialized = true;
    if (!this.window) return void this.fallback.receive(body);
    this.relayed.asked(body);
    this.window.write(`${line}\n`);
  }

  /** Connects to a window now, or as soon as one appears. Without the watcher, the next message looks again. */
  private seek(): void {
    this.inTurn(async () => {
      try {
        this.watcher = watch(this.records.folder, () => this.inTurn(() => this.connect()));
        this.watcher.on('error', () => undefined);
      } finally {
        await this.connect();
        if (!this.window) console.error((await this.noWindow.explain()).message);
      }
    });
  }

  private async connect(): Promise<void> {
    if (this.window ?? this.stopped) return;
    for (const record of (await this.records.list()).filter(({ port }) => port === this.port)) {
      const socket = await openChannel(this.records, record, 'mcp');
      if (socket) return this.attach(socket);
    }
  }

  private attach(socket: Socket): void {
    this.window = socket;
    this.relayed = new Unanswered();
    this.watcher?.close();
    onLines(socket, (line) => {
      const message = fromLine(line) as { result?: { tools?: unknown } } | undefined;
      if (message?.result?.tools) void this.noWindow.remember(message.result.tools);
      this.relayed.answered(message);
      this.reply(message, `${line}\n`);
    });
    socket.once('close', () => {
      this.window = undefined;
      // Never sent again, since a write may have been made.
      for (const id of this.relayed.all) this.reply(failure(id, RPC.internalError, String(windowGone())));
      if (!this.stopped) this.seek();
    });
    if (this.initialized) this.reply(TOOLS_CHANGED);
  }

  private reply(message: unknown, line = toLine(message)): void {
    process.stdout.write(line);
    this.unanswered.answered(message);
  }
}
