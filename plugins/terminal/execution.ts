import { Listeners, messageOf, type RunningCommand, type Shell, type Workspace } from '../../src/sdk';
import { Transcript } from './output/transcript';

export const STATUSES = ['queued', 'running', 'completed', 'failed', 'cancelled'] as const;

const KEPT_BYTES = 64 * 1024 * 1024;
/** Only the ends of the separate streams are ever shown. */
const KEPT_STREAM_BYTES = 1024 * 1024;

export interface Order {
  readonly command: string;
  readonly cwd?: string;
  readonly timeoutMs: number;
  readonly terminalWaitMs?: number;
}

/** What an execution knows of its tab. */
interface Place {
  readonly id: string;
  readonly workspace: Workspace;
  readonly shell: Shell;
}

/** One command, from the queue to its end. */
export class Execution {
  status: (typeof STATUSES)[number] = 'queued';
  exitCode: number | null = null;
  timedOut = false;
  /** Why the command did not run. */
  error?: string;
  running?: RunningCommand;
  readonly createdAt = new Date();
  startedAt?: Date;
  finishedAt?: Date;
  readonly output = new Transcript(KEPT_BYTES);
  /** The output of each stream. */
  readonly streams = { stdout: new Transcript(KEPT_STREAM_BYTES), stderr: new Transcript(KEPT_STREAM_BYTES) };
  /** The last output or input. It is a new object each time. */
  activity: { readonly kind: 'output' | 'input'; readonly at: number; atPrompt?: boolean } = { kind: 'input', at: 0 };
  readonly changes = new Listeners();
  readonly ended: Promise<void>;
  private markEnded = (): void => undefined;
  private readonly stopper = new AbortController();
  private begun = false;
  private finalCwd?: string;

  constructor(
    readonly id: string,
    readonly tab: Place,
    readonly order: Order,
  ) {
    this.ended = new Promise((resolve) => (this.markEnded = resolve));
  }

  get cwd(): string {
    // A terminal reports its folder only between commands.
    return this.finalCwd ?? this.order.cwd ?? this.tab.shell.cwd;
  }

  get isOver(): boolean {
    return this.finishedAt !== undefined;
  }

  /** The offset from which a later read loses nothing, while more may come. */
  get resumeAt(): number | null {
    return this.isOver ? null : this.output.finishedLines + 1;
  }

  get heldBytes(): number {
    const { stdout, stderr } = this.streams;
    return this.order.command.length + this.output.heldBytes + stdout.heldBytes + stderr.heldBytes;
  }

  /** Never rejects. `check` may refuse the command at the last moment. */
  async run(check: () => Promise<void>): Promise<void> {
    if (this.isOver) return;
    this.begun = true;
    const { command, cwd, terminalWaitMs, timeoutMs } = this.order;
    let timer: NodeJS.Timeout | undefined;
    try {
      await check();
      const { exitCode, closedByUser } = await this.tab.shell.run({
        text: command,
        cwd,
        terminalWaitMs,
        signal: this.stopper.signal,
        onStart: (running) => {
          this.running = running;
          this.status = 'running';
          this.startedAt = new Date();
          if (timeoutMs > 0) timer = setTimeout(() => this.timeOut(), timeoutMs);
          this.note('input');
        },
        onOutput: (stream, text) => this.receive(stream, text),
      });
      this.exitCode = exitCode;
      if (closedByUser) this.stopper.abort();
    } catch (error) {
      if (!this.stopper.signal.aborted) this.error = messageOf(error);
    }
    clearTimeout(timer);
    await Promise.all([this.output.end(), this.streams.stdout.end(), this.streams.stderr.end()]);
    this.finish();
  }

  type(text: string): void {
    const { running, output } = this;
    // A pipe echoes nothing, so each prompt would join the line of the one before.
    if (running?.mode === 'compatibility' && text.includes('\n') && output.lines.count > output.finishedLines)
      void output.write('\n');
    running?.type(text);
    this.note('input');
  }

  cancel(): Promise<void> {
    this.stopper.abort();
    if (!this.begun && !this.isOver) this.finish();
    return this.ended;
  }

  private timeOut(): void {
    this.timedOut = !this.stopper.signal.aborted;
    this.stopper.abort();
  }

  private receive(stream: 'stdout' | 'stderr', text: string): Promise<void> | undefined {
    const both = this.output.write(text);
    const own = this.streams[stream].write(text);
    this.note('output');
    return (both ?? own) && Promise.all([both, own]).then(() => this.note('output'));
  }

  private note(kind: 'output' | 'input'): void {
    this.activity = { kind, at: performance.now() };
    this.changes.notify();
  }

  private finish(): void {
    const cancelled = this.stopper.signal.aborted && !this.timedOut;
    const failed = this.timedOut || this.error !== undefined || (this.exitCode ?? 0) !== 0;
    // A program that is told to stop may exit with 0, which would read as success.
    if (this.stopper.signal.aborted && this.exitCode === 0) this.exitCode = null;
    this.status = cancelled ? 'cancelled' : failed ? 'failed' : 'completed';
    this.finalCwd = this.tab.shell.cwd;
    this.finishedAt = new Date();
    this.note('output');
    this.markEnded();
  }
}
