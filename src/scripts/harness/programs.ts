import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, realpath } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import nodePath from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** The program that an environment variable names, else the first of these names on the PATH. */
export function findProgram(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? '').split(nodePath.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => nodePath.join(folder, name)));
  const found = process.env[variable] ?? candidates.find((candidate) => existsSync(candidate));
  if (!found)
    throw new Error(`${names[0] ?? variable} is not on the PATH. Install it, or set ${variable} to its path.`);
  return found;
}

export async function temporaryFolder(): Promise<string> {
  return realpath(await mkdtemp(nodePath.join(tmpdir(), 'wg-')));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Asks until there is an answer. A failure counts as no answer yet. */
export async function waitFor<T>(
  what: string,
  ask: () => T | Promise<T>,
  timeoutMs = 120_000,
): Promise<NonNullable<T>> {
  let cause: unknown;
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(25)) {
    try {
      const answer = await ask();
      if (answer) return answer;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause });
}

export interface Running {
  readonly process: ChildProcess;
  readonly pid: number;
  /** Waits until its standard output matches. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts a program. If it is `detached`, stopping it ends its whole process group. */
export function startProgram(program: string, args: readonly string[], options: SpawnOptions = {}): Running {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  const pid = child.pid ?? Number.NaN;
  let closed = false;
  const closing = once(child, 'close').then(() => (closed = true));
  let stdout = '';
  let stderr = '';
  child.stdout.on('data', (chunk: Buffer) => (stdout += chunk.toString()));
  child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-8000)));
  return {
    process: child,
    pid,
    async printed(pattern) {
      while (!pattern.test(stdout) && !closed) await Promise.race([once(child.stdout, 'data'), closing]);
      const match = pattern.exec(stdout);
      if (!match) throw new Error(`${program} ended early:\n${stdout}${stderr}`);
      return match;
    },
    async stop(signal = 'SIGTERM') {
      if (child.exitCode === null && child.signalCode === null) process.kill(options.detached ? -pid : pid, signal);
      await exited;
    },
  };
}
