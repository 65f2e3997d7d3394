import { isUtf8 } from 'node:buffer';
import { spawn, type ChildProcess } from 'node:child_process';
import { setImmediate } from 'node:timers/promises';
import { GatewayError, messageOf } from '../../ports/errors';
import { Host } from '../../ports/host';
import { inject, service } from '../../ports/token';

const MAX_STDERR_LENGTH = 1024 * 1024;
const FILE_PROBLEM = /^rg: \.\/([^]*?): (?:IO error for operation on [^]*?: )?(PCRE2: .*|[^:\n]+)$/gm;
const VANISHED = /\(os error 2\)/;

/** Text with one character for each byte. File names and lines need not be UTF-8, so they are parsed in this form. */
export type Bytes = string;

/** Reads `Bytes` as UTF-8. */
export function fromBytes(bytes: Bytes): string {
  return /[\x80-\xff]/.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;
}

/** A path as results show it. The bytes of a name that is not UTF-8 are spelled out, so that no two read alike. */
export function pathFromBytes(bytes: Bytes): string {
  const path = fromBytes(bytes);
  if (!path.includes('\ufffd') || isUtf8(Buffer.from(bytes, 'latin1'))) return path;
  if (bytes.includes('/')) return bytes.split('/').map(pathFromBytes).join('/');
  return bytes.replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
}

export interface RipgrepRun {
  readonly cwd: string;
  readonly flags: readonly string[];
  /** Files and folders, from `cwd`. The output names them with `./` in front. */
  readonly targets: readonly string[];
  readonly signal?: AbortSignal;
  /** Told of each file or folder that could not be read or searched, by its path from `cwd`. */
  readonly onProblem?: (path: string, reason: string) => void;
}

/** Runs the ripgrep that the host carries. */
@service()
export class Ripgrep {
  private readonly running = new Set<ChildProcess>();

  constructor(@inject(Host) private readonly host: Host) {}

  /** The output, as it comes. Leaving the loop, or an abort, ends the process. */
  async *run({ cwd, flags, targets, signal, onProblem }: RipgrepRun): AsyncGenerator<Bytes> {
    signal?.throwIfAborted();
    const paths = targets.map((target) => (target === '.' ? './' : `./${target}`));
    const args = ['--no-config', '--no-ignore-messages', '--path-separator=/', ...flags, ...paths];
    const child = spawn(this.host.ripgrepPath, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
    const stop = (): void => void child.kill();
    const ended = new Promise<number | Error | null>((resolve) => child.once('error', resolve).once('close', resolve));
    let stderr = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (stderr.length < MAX_STDERR_LENGTH) stderr += text;
    });
    this.running.add(child);
    signal?.addEventListener('abort', stop);
    try {
      for await (const chunk of child.stdout as AsyncIterable<Buffer>) {
        yield chunk.toString('latin1');
        // A full pipe is otherwise read many times over before anything else gets its turn.
        await setImmediate();
      }
      const status = await ended;
      signal?.throwIfAborted();
      if (typeof status !== 'number') {
        const cause = status ? messageOf(status) : `it was ended by ${child.signalCode ?? 'a signal'}`;
        throw new GatewayError('UNAVAILABLE', `ripgrep could not search ${cwd}: ${cause}. Try again.`);
      }
      if (status > 1 && !stderr.startsWith('rg: ./')) throw refusal(stderr);
      for (const [, path = '', reason = ''] of stderr.matchAll(FILE_PROBLEM)) {
        if (!VANISHED.test(reason)) onProblem?.(path || '.', reason.replace(/^PCRE2: | \(os error \d+\)/, ''));
      }
    } finally {
      signal?.removeEventListener('abort', stop);
      this.running.delete(child);
      stop();
    }
  }

  dispose(): void {
    for (const child of this.running) child.kill();
  }
}

/** Why ripgrep would not start, in the caller's terms. */
function refusal(stderr: string): Error {
  const encoding = /unknown encoding: (.*)/.exec(stderr)?.[1];
  if (encoding !== undefined) {
    const advice = 'Use a name such as gbk, big5, shift_jis, euc-kr or windows-1252.';
    return new GatewayError('INVALID_INPUT', `${encoding} is not an encoding that search knows. ${advice}`);
  }
  const fault = /error compiling pattern at offset \d+: (.*)/.exec(stderr)?.[1];
  if (fault === undefined) return new Error(`ripgrep failed: ${stderr.trim()}`);
  return new GatewayError('INVALID_INPUT', `query is not a valid regex: ${fault}. Correct it, or leave isRegex off.`);
}
