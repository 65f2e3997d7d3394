import { realpathSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { GatewayError } from '../../../ports/errors';
import { Listeners } from '../../../ports/events';
import type { CommandEnd, ShellCommand } from '../../../ports/shells';
import { dialectOf, NO_PAGERS, shellName } from '../../node/shells/dialects';
import { descriptorTarget, inputStateOf } from '../../node/shells/input-state';
import { GRACE_MS } from '../../node/shells/process-shell';
import { killTree, signalAll, treeOf } from '../../node/shells/process-tree';
import type { Watchdog } from '../../node/shells/watchdog';
import { within } from '../../node/shells/within';
import { TypedLine } from './typed-line';
import { SCRIPT_VARIABLE, setupFor, typingFor, type Typing } from './typing';

/** How long a shell may take to report the end of a command whose processes are dead. */
const REPORT_MS = 5000;
/** A new folder is reported just after the end of the command. */
const CWD_REPORT_MS = 500;
const MAY_MOVE = /\b(?:cd|chdir|pushd|popd|source|z|sl|\w+-Location)\b|(?:^|\s)\.\s/i;

/** One terminal of the editor, from its opening to its closing. */
export class LiveTerminal {
  /** Whether shell integration came and works. It settles at the latest when the terminal closes. */
  readonly ready: Promise<boolean>;
  isClosed = false;
  private readonly terminal: vscode.Terminal;
  private readonly closed: Promise<void>;
  private readonly changes = new Listeners();
  private readonly subscriptions: vscode.Disposable[];
  private markClosed = (): void => undefined;
  private shell = shellName(vscode.env.shell);
  private pid?: number;
  private typed?: TypedLine;
  private usersOwn?: vscode.TerminalShellExecution;
  private prepared = false;
  /** Whether the shell marks the start of a command that is typed as it stands. */
  private marksCommands = false;

  constructor(
    name: string,
    private readonly firstCwd: string,
    private readonly scriptFile: string,
    private readonly watchdog: Watchdog,
  ) {
    const { window } = vscode;
    const env = { ...(process.platform !== 'win32' && NO_PAGERS), [SCRIPT_VARIABLE]: scriptFile };
    // Transient, since a terminal that is restored after a reload belongs to no tab.
    this.terminal = window.createTerminal({ name, cwd: firstCwd, env, isTransient: true });
    this.terminal.show(true);
    this.closed = new Promise((resolve) => (this.markClosed = resolve));
    this.subscriptions = [
      window.onDidChangeTerminalShellIntegration(({ terminal }) => terminal === this.terminal && this.changes.notify()),
      window.onDidStartTerminalShellExecution((event) => event.terminal === this.terminal && this.started(event)),
      window.onDidEndTerminalShellExecution((event) => event.terminal === this.terminal && this.ended(event)),
      window.onDidCloseTerminal((terminal) => terminal === this.terminal && void this.close()),
    ];
    this.ready = this.prepare().catch(() => false);
  }

  get cwd(): string {
    return this.terminal.shellIntegration?.cwd?.fsPath ?? this.firstCwd;
  }

  get isReady(): boolean {
    return this.prepared && !this.isClosed;
  }

  get closedByUser(): boolean {
    return this.terminal.exitStatus?.reason === vscode.TerminalExitReason.User;
  }

  get occupied(): boolean {
    return this.usersOwn !== undefined && !this.isClosed;
  }

  /** Settles when `condition` holds, or the terminal closes. */
  async until(condition: () => boolean): Promise<void> {
    while (!condition() && !this.isClosed) {
      await new Promise<void>((resolve) => {
        const subscription = this.changes.add(() => resolve(subscription.dispose()));
      });
    }
  }

  async run(command: ShellCommand, moveTo: string | undefined): Promise<CommandEnd> {
    const { terminal, shell, pid, scriptFile } = this;
    const typing = typingFor(shell, command.text, moveTo, this.marksCommands);
    if (typing.script !== undefined) await writeFile(scriptFile, typing.script);
    command.signal.throwIfAborted();
    if (vscode.window.activeTerminal !== terminal) terminal.show(true);
    const [since, cwdBefore] = [Date.now(), this.cwd];
    let inputs: Promise<unknown> | undefined;
    const typed = this.type(typing, (text) => command.onOutput('stdout', text));
    command.onStart({
      mode: 'vscode-terminal',
      shell,
      type: (text) => {
        // Sent any sooner, it would become part of the command line. The file has the shell drop what is left unread.
        inputs ??= Promise.allSettled([typed.started, writeFile(`${scriptFile}.typed`, '')]);
        void inputs.then(() => typed.isOver || terminal.sendText(text, false));
      },
      inputState: async () => {
        if (!typed.hasStarted) return 'no';
        return pid === undefined ? 'maybe' : inputStateOf(pid, descriptorTarget(pid, 0), since);
      },
    });

    let stopped: Promise<void> | undefined;
    const stop = (): void => void (stopped = this.stop(since, typed));
    command.signal.addEventListener('abort', stop);
    const exitCode = (await typed.done) ?? null;
    command.signal.removeEventListener('abort', stop);
    await Promise.all([stopped, this.awaitCwd(cwdBefore, moveTo !== undefined || MAY_MOVE.test(command.text))]);
    if (inputs ?? typing.script) await this.removeFiles();
    if (this.isClosed) await this.closed;
    return { exitCode, closedByUser: this.closedByUser };
  }

  async close(): Promise<void> {
    if (this.isClosed) return this.closed;
    this.isClosed = true;
    for (const subscription of this.subscriptions) subscription.dispose();
    this.typed?.finish(this.closedByUser ? undefined : this.terminal.exitStatus?.code);
    this.changes.notify();
    // Listed while the shell lives, and killed after the editor has let go of it, or the user is told of a crash.
    const tree = this.pid === undefined ? [] : await treeOf(this.pid);
    if (!this.terminal.exitStatus) this.terminal.dispose();
    if (this.pid !== undefined) {
      await killTree(this.pid, tree);
      this.watchdog.forget(this.pid);
    }
    await this.removeFiles();
    this.markClosed();
  }

  private async prepare(): Promise<boolean> {
    await this.until(() => this.terminal.shellIntegration !== undefined);
    if (this.isClosed) return false;
    this.pid = await this.terminal.processId;
    if (this.pid !== undefined) this.watchdog.watch(this.pid);
    // A profile may have started another shell than the default.
    const detected = this.terminal.state.shell;
    if (detected && ![dialectOf(this.shell), 'other'].includes(dialectOf(detected)) && detected !== 'sh')
      this.shell = detected;
    const setup = setupFor(this.shell);
    if (setup?.script !== undefined) {
      await writeFile(this.scriptFile, setup.script);
      this.marksCommands = (await this.type(setup, () => undefined).done) === 0;
    }
    this.prepared = true;
    return this.isReady;
  }

  private type(typing: Typing, onOutput: (text: string) => Promise<void> | undefined): TypedLine {
    const { shellIntegration } = this.terminal;
    if (this.isClosed || !shellIntegration)
      throw new GatewayError('UNAVAILABLE', 'The terminal was closed before the command ran. Run it again.');
    return (this.typed = new TypedLine(shellIntegration, this.pid, typing, onOutput));
  }

  private started({ execution }: vscode.TerminalShellExecutionStartEvent): void {
    if (this.typed?.isOver === false) this.typed.onStart(execution);
    else this.usersOwn = execution;
  }

  private ended({ execution, exitCode }: vscode.TerminalShellExecutionEndEvent): void {
    void this.typed?.onEnd(execution, exitCode);
    if (execution === this.usersOwn) this.usersOwn = undefined;
    this.changes.notify();
  }

  /** Ends what was started after `since`, and keeps the shell if it can. */
  private async stop(since: number, typed: TypedLine): Promise<void> {
    const done = typed.done.then(() => true);
    await within<unknown>(REPORT_MS, typed.started, done);
    const { pid } = this;
    const members = async (): Promise<number[]> => (pid ? await treeOf(pid, since) : []).map((row) => row.pid);
    const known = await members();
    if (this.isClosed) return;
    // Ctrl+C reaches only the program, and if that survives it the shell would go on to the next statement.
    if (pid && process.platform !== 'win32') signalAll([pid], 'SIGINT');
    this.terminal.sendText('\x03', false);
    await within(GRACE_MS / 2, done);
    signalAll(known, 'SIGTERM');
    const deadline = Date.now() + GRACE_MS;
    while (Date.now() < deadline && (await members()).length > 0) await within(25);
    signalAll([...known, ...(await members())], 'SIGKILL');
    if (!(await within(REPORT_MS, done))) await this.close();
  }

  private async awaitCwd(before: string, mayMove: boolean): Promise<void> {
    const isCurrent = (): boolean => {
      if (process.platform !== 'linux') return !mayMove || this.cwd !== before;
      try {
        return realpathSync.native(`/proc/${this.pid ?? 0}/cwd`) === realpathSync.native(this.cwd);
      } catch {
        return !mayMove || this.cwd !== before;
      }
    };
    if (!isCurrent()) await within(CWD_REPORT_MS, this.until(isCurrent));
  }

  private async removeFiles(): Promise<void> {
    await Promise.allSettled(['', '.typed', '.state'].map((suffix) => rm(this.scriptFile + suffix, { force: true })));
  }
}
