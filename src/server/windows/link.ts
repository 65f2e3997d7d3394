import type { Duplex } from 'node:stream';
import type { CallOptions } from '../../kernel/kernel';
import { GatewayError, toGatewayError } from '../../ports/errors';
import { fromLine, onLines, toLine } from '../json-lines';
import type { WindowRecord } from './records';

/** A call for another window to run. */
export interface Forwarded extends Pick<CallOptions, 'caller' | 'format'> {
  readonly name: string;
  readonly input: unknown;
  /** Whether to answer with the MCP result in place of the JSON one. */
  readonly forMcp: boolean;
}

export type Controls = Pick<CallOptions, 'signal' | 'progress'>;

type Line =
  | { kind: 'record'; record: WindowRecord }
  | { kind: 'call'; id: number; call: Forwarded; wantsProgress: boolean }
  | { kind: 'ping'; id: number }
  | { kind: 'cancel'; id: number }
  | { kind: 'progress'; id: number; message: string }
  | { kind: 'answer'; id: number; result?: unknown; error?: { code: string; message: string } };

export interface LinkEvents {
  run(call: Forwarded, controls: Controls): Promise<unknown>;
  /** The other window's record changed, or the link closed. */
  changed(): void;
}

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
  progress?: Controls['progress'];
}

const BEAT_MS = 5000;
const MAX_SILENT_BEATS = 5;

/** The lasting connection between two windows. Either can call the other, and its closing tells that one is gone. */
export class Link {
  closed = false;
  private lastId = 0;
  private linesHeard = 0;
  private readonly waiting = new Map<number, Waiting>();
  private readonly running = new Map<number, AbortController>();

  constructor(
    private readonly socket: Duplex,
    private readonly events: LinkEvents,
    /** The other window, once it is known. */
    public record?: WindowRecord,
  ) {
    onLines(socket, (line) => this.receive(fromLine(line) as Line | undefined));
    socket.once('end', () => this.close()).once('close', () => this.close());
  }

  announce(record: WindowRecord): void {
    this.send({ kind: 'record', record });
  }

  /** Resolves once the other window has read all that was sent before. */
  async ping(): Promise<void> {
    await this.ask((id) => ({ kind: 'ping', id }), {});
  }

  /** Sends a call, once: whatever happens, it is not sent again. */
  call(call: Forwarded, controls: Controls): Promise<unknown> {
    return this.ask((id) => ({ kind: 'call', id, call, wantsProgress: controls.progress !== undefined }), controls);
  }

  /** Calls that run here for the other window go on: their caller did not cancel them. */
  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.socket.destroy();
    for (const waiting of this.waiting.values()) waiting.reject(windowGone(this.record));
    this.events.changed();
  }

  private async ask(lineFor: (id: number) => Line, { signal, progress }: Controls): Promise<unknown> {
    if (this.closed) throw windowGone(this.record);
    signal?.throwIfAborted();
    const id = ++this.lastId;
    const cancel = (): void => this.send({ kind: 'cancel', id });
    const watch = this.watchForSilence(() => {
      cancel();
      this.waiting.get(id)?.reject(windowSilent(this.record));
    });
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.waiting.set(id, { resolve, reject, progress });
        this.send(lineFor(id));
      });
    } finally {
      clearInterval(watch);
      signal?.removeEventListener('abort', cancel);
      this.waiting.delete(id);
    }
  }

  /** A call may take any time, but a window that answers no ping is frozen. Beats are counted, as the machine may sleep. */
  private watchForSilence(giveUp: () => void): NodeJS.Timeout {
    let heard = this.linesHeard;
    let silentBeats = 0;
    return setInterval(() => {
      silentBeats = heard === this.linesHeard ? silentBeats + 1 : 0;
      heard = this.linesHeard;
      if (silentBeats < MAX_SILENT_BEATS) this.send({ kind: 'ping', id: 0 });
      else giveUp();
    }, BEAT_MS);
  }

  private receive(line: Line | undefined): void {
    this.linesHeard++;
    switch (line?.kind) {
      case 'record':
        this.record = line.record;
        return this.events.changed();
      case 'call':
        return void this.run(line.id, line.call, line.wantsProgress);
      case 'ping':
        return this.send({ kind: 'answer', id: line.id });
      case 'cancel':
        return this.running.get(line.id)?.abort();
      case 'progress':
        return this.waiting.get(line.id)?.progress?.(line.message);
      case 'answer':
        if (!line.error) return this.waiting.get(line.id)?.resolve(line.result);
        return this.waiting.get(line.id)?.reject(new GatewayError<string>(line.error.code, line.error.message));
      default:
        return this.close();
    }
  }

  private async run(id: number, call: Forwarded, wantsProgress: boolean): Promise<void> {
    const controller = new AbortController();
    const progress = wantsProgress ? (message: string) => this.send({ kind: 'progress', id, message }) : undefined;
    this.running.set(id, controller);
    try {
      this.send({ kind: 'answer', id, result: await this.events.run(call, { signal: controller.signal, progress }) });
    } catch (error) {
      this.send({ kind: 'answer', id, error: toGatewayError(error) });
    } finally {
      this.running.delete(id);
    }
  }

  private send(line: Line): void {
    if (!this.closed) this.socket.write(toLine(line));
  }
}

const CHECK_FIRST = 'Check whether the call took effect before you repeat it.';

function nameOf(record: WindowRecord | undefined): string {
  const [first] = record?.facts.workspaces ?? [];
  return first ? `The window of ${first.id}` : 'A window';
}

export function windowGone(record?: WindowRecord): GatewayError {
  return new GatewayError('UNAVAILABLE', `${nameOf(record)} closed before it answered. ${CHECK_FIRST}`);
}

function windowSilent(record: WindowRecord | undefined): GatewayError {
  const advice = "Ask the user to reload it, or pass another workspace's workspaceId.";
  return new GatewayError('TIMEOUT', `${nameOf(record)} has stopped answering. ${advice} ${CHECK_FIRST}`);
}
