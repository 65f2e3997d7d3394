import type { Service } from './backend';
import { failure, isMessage, isRequest, progressReporter, RPC, type Id, type Message } from './messages';

/** Where a message came from. */
export interface Sender extends Service {
  /** Tells clients apart, since their request ids collide. A client without one cannot cancel by message. */
  readonly session?: string;
  readonly notify?: (notification: object) => void;
  /** The sender's running calls, for the transport to abort when the sender goes away. */
  readonly calls: Set<AbortController>;
}

/** Answers the messages of revisions up to 2025-11-25, on any transport. It keeps nothing but the running calls. */
export class Responder {
  private readonly running = new Map<string, AbortController>();

  /** Undefined when no answer is due: to a notification, or to a call that was cancelled. */
  async answer(body: unknown, sender: Sender): Promise<object | undefined> {
    if (!Array.isArray(body) || body.length === 0) return this.answerOne(body, sender);
    const answers = (await Promise.all(body.map((message) => this.answerOne(message, sender)))).filter(Boolean);
    return answers.length > 0 ? answers : undefined;
  }

  private async answerOne(message: unknown, sender: Sender): Promise<object | undefined> {
    if (!isMessage(message)) {
      return failure(null, RPC.invalidRequest, 'INVALID_INPUT: That is not a JSON-RPC 2.0 message. Use an MCP client.');
    }
    if (!isRequest(message)) {
      if (message.method === 'notifications/cancelled' && sender.session !== undefined) {
        this.running.get(keyOf(sender, message.params?.requestId))?.abort();
      }
      return undefined;
    }
    // These two are nearly all the traffic, and the kernel checks a call more strictly than the SDK would.
    if (message.method === 'ping') return { jsonrpc: '2.0', id: message.id, result: {} };
    if (message.method === 'tools/call') return this.call(message, sender);
    return (await import('./revision-2025')).answer(message, sender);
  }

  private async call({ id, params }: Message & { id: Id }, sender: Sender): Promise<object | undefined> {
    if (typeof params?.name !== 'string') {
      return failure(id, RPC.invalidParams, "INVALID_INPUT: params.name is missing. Give the tool's name.");
    }
    const { backend, options, notify, calls } = sender;
    const key = keyOf(sender, id);
    const controller = new AbortController();
    const { signal } = controller;
    const progress =
      notify &&
      progressReporter(params._meta?.progressToken, (notification) => {
        if (calls.has(controller) && !signal.aborted) notify({ jsonrpc: '2.0', ...notification });
      });
    this.running.set(key, controller);
    calls.add(controller);
    try {
      const result = await backend.callTool(params.name, params.arguments, { ...options, signal, progress });
      return signal.aborted ? undefined : { jsonrpc: '2.0', id, result };
    } finally {
      this.running.delete(key);
      calls.delete(controller);
    }
  }
}

function keyOf({ session }: Sender, id: unknown): string {
  return JSON.stringify([session, id]);
}
