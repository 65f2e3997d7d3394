import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { GatewayError, messageOf } from '../../../ports/errors';
import type { CommandEnd, Shell, ShellCommand } from '../../../ports/shells';
import type { Scratch } from '../../../workspace/scratch';
import { dialectOf, invocation, NO_PAGERS, shellName } from './dialects';
import { descriptorTarget, inputStateOf } from './input-state';
import type { Pipes } from './pipes';
import { killTree, signalAll, treeOf } from './process-tree';
import type { Watchdog } from './watchdog';
import { within } from './within';

/** How long a cancelled command has to clean up before it is killed. */
export const GRACE_MS = 1000;
/** A process left in the background holds the pipes open, so their end cannot be awaited for long. */
const DRAIN_MS = 50;
const SWEEP_MS = 5000;

interface Started {
  readonly pid: number;
  readonly exited: Promise<number | null>;
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
}

/** A new process for each command, started in the folder where the last one ended. */
export class ProcessShell implements Shell {
  readonly occupied = false;
  /** The process groups that still have members, and for each the timer that notices when it has none. */
  private readonly groups = new Map<number, NodeJS.Timeout | undefined>();

  constructor(
    private readonly program: string,
    public cwd: string,
    private readonly scratch: Scratch,
    private readonly pipes: Pipes,
    private readonly watchdog: Watchdog,
  ) {}

  reveal(): void {
    // There is no screen.
  }

  async run(command: ShellCommand): Promise<CommandEnd> {
    const name = shellName(this.program);
    const stem = await this.scratch.reserve();
    const files = { cwd: `${stem}.cwd`, script: dialectOf(name) === 'cmd' ? `${stem}.cmd` : stem };
    const { args, script } = invocation(name, command.text, files);
    try {
      if (script !== undefined) await writeFile(files.script, script);
      this.cwd = command.cwd ?? this.cwd;
      const exitCode = await this.follow(await this.start(args, command.signal), name, command);
      // The file is tiny and new: a trip through the thread pool would take longer than reading it.
      if (existsSync(files.cwd)) this.cwd = /[^\r\n]+(?=\s*$)/.exec(readFileSync(files.cwd, 'utf8'))?.[0] ?? this.cwd;
      return { exitCode };
    } finally {
      rmSync(files.cwd, { force: true });
      if (script !== undefined) rmSync(files.script, { force: true });
    }
  }

  async close(): Promise<void> {
    for (const pid of [...this.groups.keys()]) {
      await killTree(pid);
      this.forget(pid);
    }
  }

  private async start(args: readonly string[], signal: AbortSignal): Promise<Started> {
    const pipes = await this.pipes.open();
    const windows = process.platform === 'win32';
    let child: ChildProcess;
    try {
      signal.throwIfAborted();
      child = spawn(this.program, args, {
        cwd: this.cwd,
        // Python holds back its output when that is not a terminal.
        env: { ...process.env, ...(!windows && NO_PAGERS), PYTHONUNBUFFERED: '1', PWD: this.cwd },
        stdio: pipes?.childEnds ?? 'pipe',
        detached: !windows,
        windowsHide: true,
      });
      if (child.pid === undefined) throw (await once(child, 'error'))[0];
    } catch (error) {
      for (const stream of [pipes?.stdin, pipes?.stdout, pipes?.stderr]) stream?.destroy();
      throw new GatewayError('UNAVAILABLE', `${this.program} did not start in ${this.cwd}: ${messageOf(error)}.`);
    } finally {
      pipes?.release();
    }
    const exited = new Promise<number | null>((resolve) => {
      child.once('exit', (code, killedBy) => resolve(killedBy ? 128 + constants.signals[killedBy] : code));
    });
    const { stdin, stdout, stderr } = pipes ?? (child as Pick<Started, 'stdin' | 'stdout' | 'stderr'>);
    return { pid: child.pid, exited, stdin, stdout, stderr };
  }

  private async follow(started: Started, shell: string, command: ShellCommand): Promise<number | null> {
    const { pid, exited, stdin } = started;
    this.groups.set(pid, undefined);
    this.watchdog.watch(pid);
    const input = descriptorTarget(pid, 0);
    // A command may close its input at any time.
    stdin.on('error', () => undefined);
    command.onStart({
      mode: 'compatibility',
      shell,
      type: (text) => typeInto(started, text),
      inputState: () => inputStateOf(pid, input),
    });

    let stopped: Promise<void> | undefined;
    const stop = (): void => void (stopped = stopTree(pid, exited));
    if (command.signal.aborted) stop();
    else command.signal.addEventListener('abort', stop);
    const relays = [relay(started, 'stdout', command), relay(started, 'stderr', command)];
    const exitCode = await exited;
    command.signal.removeEventListener('abort', stop);
    await Promise.all([stopped, ...relays]);
    stdin.destroy();
    this.sweep(pid);
    return exitCode;
  }

  /** The system gives a dead group's id to others, so it must not stay on the list of those to kill. */
  private sweep(pid: number): void {
    if (process.platform === 'win32' || !signalAll([-pid], 0)) this.forget(pid);
    else this.groups.set(pid, setTimeout(() => this.sweep(pid), SWEEP_MS).unref());
  }

  private forget(pid: number): void {
    clearTimeout(this.groups.get(pid));
    this.groups.delete(pid);
    this.watchdog.forget(pid);
  }
}

/** Gives a pipe the two keys that a terminal would act on. */
function typeInto({ pid, stdin }: Started, text: string): void {
  // eslint-disable-next-line no-control-regex -- they are the keys
  for (const part of text.split(/([\x03\x04])/)) {
    if (part === '\x03') signalAll([process.platform === 'win32' ? pid : -pid], 'SIGINT');
    else if (part === '\x04') stdin.write('', () => stdin.destroy());
    else if (part) stdin.write(part);
  }
}

async function stopTree(pid: number, exited: Promise<unknown>): Promise<void> {
  // Listed first: once its parent is gone, nothing ties a process in a session of its own to the command.
  const tree = await treeOf(pid);
  if (process.platform !== 'win32') {
    const members = [-pid, ...tree.filter(({ leader }) => leader !== pid).map((row) => row.pid)];
    signalAll(members, 'SIGTERM');
    const deadline = Date.now() + GRACE_MS;
    await within(GRACE_MS, exited);
    // The shell goes at once, but its children may be cleaning up.
    while (Date.now() < deadline && (await treeOf(pid)).length > 0) await within(25);
  }
  await killTree(pid, tree);
}

/** Passes a stream on until its command has ended. What comes later is read and dropped, so that its writer lives. */
async function relay(started: Started, name: 'stdout' | 'stderr', command: ShellCommand): Promise<void> {
  const stream = started[name].setEncoding('utf8').on('error', () => undefined);
  const closed = new Promise((resolve) => stream.once('close', () => resolve(true)));
  let taken: Promise<unknown> | undefined;
  let exited = false;
  const pass = (text: string): void => {
    const earlier = taken;
    const current = earlier ? earlier.then(() => command.onOutput(name, text)) : command.onOutput(name, text);
    if (!exited) stream.pause();
    // Even a reader that keeps up must give way, or one turn of the event loop would take 32 chunks.
    const mine: Promise<unknown> = Promise.resolve(current).then(() => {
      if (taken === mine) taken = undefined;
      setImmediate(() => stream.resume());
    });
    taken = mine;
  };
  stream.on('data', pass);
  await started.exited;
  exited = true;
  stream.resume();
  // A timer can fire ahead of reads that are due, so these get one more turn.
  if (!(await within(DRAIN_MS, closed))) await nextTurn();
  stream.off('data', pass).resume();
  await taken;
}
