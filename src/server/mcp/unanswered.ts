import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { isMessage, isRequest, type Id, type Message } from './messages';

/** How long a client that has closed its end, as a shell pipe does at once, still gets its answers. */
const GRACE_MS = 10_000;

/** The requests of one connection that still await their answers. */
export class Unanswered {
  private readonly ids = new Set<unknown>();
  private onEmpty?: () => void;

  /** Notes what the client sent. */
  asked(body: unknown): void {
    for (const message of messagesIn(body)) {
      if (isRequest(message)) this.ids.add(message.id);
      else if (message.method === 'notifications/cancelled') this.drop(message.params?.requestId);
    }
  }

  /** Notes what the client is sent. */
  answered(body: unknown): void {
    for (const { id, method } of messagesIn(body)) if (method === undefined) this.drop(id);
  }

  get all(): Id[] {
    return [...this.ids] as Id[];
  }

  /** Resolves when the client has closed its end, and has had its answers. */
  async finished(input: Readable): Promise<void> {
    await once(input, 'end').catch(() => undefined);
    if (this.ids.size === 0) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => (timer = setTimeout((this.onEmpty = resolve), GRACE_MS)));
    clearTimeout(timer);
  }

  private drop(id: unknown): void {
    if (this.ids.delete(id) && this.ids.size === 0) this.onEmpty?.();
  }
}

function messagesIn(body: unknown): Message[] {
  return (Array.isArray(body) ? body : [body]).filter(isMessage);
}
