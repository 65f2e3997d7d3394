import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/server';
import type { Subscription } from '../../ports/events';
import type { Backend } from './backend';
import { failure, isMessage, namesItsRevision, RPC, TOOLS_CHANGED } from './messages';
import { Responder, type Sender } from './responder';

/** The client started this process, or read a window's secret in the state folder, where the token is too. */
const OPTIONS = { caller: { audience: 'agent', trusted: true }, format: 'text' } as const;

/** One client's MCP, in any revision, on a connection that stays open, as standard input and output do. */
export class McpConnection {
  private readonly responder = new Responder();
  private readonly sender: Sender;
  private readonly subscription: Subscription;
  private modern?: Promise<Transport>;
  private offered: string;

  constructor(
    backend: Backend,
    private readonly send: (message: object) => void,
  ) {
    this.sender = { backend, options: OPTIONS, notifies: true, session: '', notify: send, calls: new Set() };
    this.offered = this.toolNames();
    this.subscription = backend.onChange(() => this.tellIfToolsChanged());
  }

  /** Takes a line's JSON, or undefined for a line that was none. */
  async receive(body: unknown): Promise<void> {
    if (body === undefined) {
      return this.send(failure(null, RPC.parseError, 'INVALID_INPUT: That line is not JSON. Send one message a line.'));
    }
    const isModern = namesItsRevision(body);
    if (isModern) {
      this.modern ??= import('./revision-2026').then(({ serveConnection }) => serveConnection(this.sender, this.send));
    }
    if (isModern || (isMessage(body) && body.method === 'notifications/cancelled')) {
      void this.modern?.then((transport) => transport.onmessage?.(body as JSONRPCMessage));
    }
    const answer = isModern ? undefined : await this.responder.answer(body, this.sender);
    if (answer) this.send(answer);
  }

  /** Cancels the running calls. */
  close(): void {
    this.subscription.dispose();
    for (const call of this.sender.calls) call.abort();
    void this.modern?.then((transport) => transport.close());
  }

  private toolNames(): string {
    const { backend, options } = this.sender;
    return backend
      .tools(options.caller)
      .map(({ name }) => name)
      .join();
  }

  private tellIfToolsChanged(): void {
    const before = this.offered;
    this.offered = this.toolNames();
    // The newest revision sends nothing unasked; its clients are told to keep no list.
    if (before !== this.offered && !this.modern) this.send(TOOLS_CHANGED);
  }
}
