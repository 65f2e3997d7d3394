import { execFile, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createMessageConnection, ResponseError, type MessageConnection } from 'vscode-languageserver-protocol/node';
import { GatewayError } from '../../../ports/errors';
import { notReady } from '../../../ports/languages';
import { unlessAborted } from '../../../workspace/languages/waiting';
import type { Program } from './launch';

/** Longer than any project should take to load. */
const STUCK_MS = 180_000;
/** LSP's `ContentModified`, `ServerCancelled` and `RequestCancelled`. */
const ASK_AGAIN = [-32801, -32802, -32800];
const WINDOWS = process.platform === 'win32';

/** A language server's process, and the JSON-RPC connection to it. */
export class ServerProcess {
  readonly connection: MessageConnection;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly life = new AbortController();
  private readonly closed: Promise<void>;
  private lastWords = '';

  constructor(
    readonly name: string,
    { command, args, env }: Program,
  ) {
    this.child = spawn(command, args ?? [], {
      shell: !args,
      // Its own process group, so that the programs that it starts end with it.
      detached: !WINDOWS,
      windowsHide: true,
      // Or cmd.exe would prefer a program in the current folder, which may be the workspace.
      env: { ...process.env, ...env, NoDefaultCurrentDirectoryInExePath: '1' },
    });
    this.child.stderr.on('data', (chunk: Buffer) => (this.lastWords = (this.lastWords + chunk.toString()).slice(-400)));
    this.child.stdin.on('error', () => undefined);
    this.closed = new Promise((resolve) => {
      const ended = (how: string): void => {
        void this.stop(`${how}${this.lastWords && `: ${this.lastWords.trim()}`}`);
        resolve();
      };
      this.child.on('error', ({ message }) => ended(`could not start (${message})`));
      // What it wrote last can arrive just after it exits.
      this.child.on('exit', (code, signal) =>
        setTimeout(ended, 20, `ended (${signal ?? `exit code ${String(code)}`})`),
      );
    });
    this.connection = createMessageConnection(this.child.stdout, this.child.stdin);
    this.connection.listen();
  }

  /** Aborts, with the error to give, when the process has ended. */
  get ended(): AbortSignal {
    return this.life.signal;
  }

  async request<T>(method: string, params: object, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    const stuck = setTimeout(() => void this.stop('was stuck, and was stopped'), STUCK_MS).unref();
    const send = async (): Promise<T> => this.connection.sendRequest<T>(method, params);
    const answer = unlessAborted(send(), this.ended).finally(() => clearTimeout(stuck));
    try {
      return await unlessAborted(answer, signal);
    } catch (error) {
      if (error instanceof GatewayError || signal.aborted) throw error;
      // JSON-RPC's own codes for a broken connection lie in this range.
      if (!(error instanceof ResponseError) || (error.code >= -32099 && error.code <= -32096)) {
        await unlessAborted(this.stop('closed its connection', 1000), signal);
        throw this.ended.reason as Error;
      }
      if (ASK_AGAIN.includes(error.code)) throw notReady(`${this.name} is busy.`);
      const reason = error.message
        .replace(/^Request \S+ failed with message: /, '')
        .split('\n', 2)
        .join(' ');
      throw new GatewayError('UNSUPPORTED', `${this.name} refused: ${reason}`, { cause: reason });
    }
  }

  notify(method: string, params: object): void {
    // A broken connection shows in the next request.
    const send = async (): Promise<void> => this.connection.sendNotification(method, params);
    send().catch(() => undefined);
  }

  /** `graceMs` lets a process that is already ending give its own reason. */
  async stop(how = 'was stopped', graceMs = 0): Promise<void> {
    if (graceMs > 0) await Promise.race([this.closed, new Promise((done) => setTimeout(done, graceMs).unref())]);
    if (!this.ended.aborted) {
      const message = `The language server "${this.name}" ${how}. The next call starts it again.`;
      this.life.abort(new GatewayError('UNAVAILABLE', message));
      this.connection.dispose();
      this.kill();
    }
    await this.closed;
  }

  private kill(): void {
    const { pid } = this.child;
    if (pid === undefined) return;
    try {
      if (!WINDOWS) process.kill(-pid, 'SIGKILL');
      else if (this.child.exitCode === null) execFile('taskkill', ['/T', '/F', '/PID', String(pid)], () => undefined);
    } catch {
      // The whole group has ended already.
    }
  }
}
