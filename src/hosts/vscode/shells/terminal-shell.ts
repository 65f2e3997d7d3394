import { once } from 'node:events';
import type { CommandEnd, Shell, ShellCommand } from '../../../ports/shells';
import { within } from '../../node/shells/within';
import type { LiveTerminal } from './live-terminal';

/** What a tab needs from its window. */
export interface Terminals {
  /** Whether a terminal was awaited in vain, and none has got ready since. */
  lacksIntegration: boolean;
  create(title: string, cwd: string): Promise<LiveTerminal>;
}

/** A tab in VS Code: a real terminal, opened again if it was closed, and a child process where that will not do. */
export class TerminalShell implements Shell {
  private opening?: Promise<LiveTerminal>;
  private terminal?: LiveTerminal;
  /** Whether the last command ran in a child process. The tab's folder is then that shell's. */
  private inProcess = true;

  constructor(
    private readonly title: string,
    private readonly terminals: Terminals,
    private readonly processes: Shell,
  ) {}

  get cwd(): string {
    return !this.inProcess && this.terminal ? this.terminal.cwd : this.processes.cwd;
  }

  get occupied(): boolean {
    return this.terminal?.occupied === true;
  }

  reveal(): void {
    if (this.terminals.lacksIntegration) return;
    this.inProcess = false;
    // A failure shows at the first command, which tries again.
    this.open(this.cwd).catch(() => undefined);
  }

  async run(command: ShellCommand): Promise<CommandEnd> {
    const terminal = await this.readyTerminal(command);
    command.signal.throwIfAborted();
    const cwd = command.cwd ?? this.cwd;
    this.inProcess = !terminal;
    if (!terminal) return this.processes.run({ ...command, cwd });
    return terminal.run(command, cwd === terminal.cwd ? undefined : cwd);
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.opening?.then((terminal) => terminal.close()), this.processes.close()]);
  }

  /** Nothing has been typed when this gives up, so no command runs twice. */
  private async readyTerminal({ terminalWaitMs, cwd, signal }: ShellCommand): Promise<LiveTerminal | undefined> {
    if (terminalWaitMs === undefined) return undefined;
    if (!this.terminal?.isReady && this.terminals.lacksIntegration) return undefined;
    signal.throwIfAborted();
    const aborted = once(signal, 'abort').then(() => false);
    const terminal = await this.open(cwd ?? this.cwd);
    if (!terminal.isReady && !(await within(terminalWaitMs, terminal.ready, aborted))) {
      if (!signal.aborted && !terminal.closedByUser) await this.giveUpOn(terminal);
      return undefined;
    }
    await Promise.race([terminal.until(() => !terminal.occupied), aborted]);
    return terminal.isReady ? terminal : undefined;
  }

  private async giveUpOn(terminal: LiveTerminal): Promise<void> {
    this.terminals.lacksIntegration = true;
    if (terminal.isClosed) return;
    // One mishap must not cost the window its terminals for good. No command waits for this second try.
    await terminal.close();
    await this.open(this.cwd);
  }

  private async open(cwd: string): Promise<LiveTerminal> {
    const existing = await this.opening?.catch(() => undefined);
    if (existing && !existing.isClosed) return existing;
    return (this.opening = this.terminals.create(this.title, cwd).then((terminal) => (this.terminal = terminal)));
  }
}
