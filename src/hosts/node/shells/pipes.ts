import { execFile } from 'node:child_process';
import { closeSync, constants, openSync, unlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { promisify } from 'node:util';
import { service } from '../../../ports/token';
import { Scratch } from '../../../workspace/scratch';

export interface StandardPipes {
  /** For `spawn`. Call `release` after it. */
  readonly childEnds: number[];
  release(): void;
  readonly stdin: Socket;
  readonly stdout: Socket;
  readonly stderr: Socket;
}

/** Each batch costs a process. */
const BATCH = 3 * 32;

/**
 * True pipes for a command's standard streams. Node's own are sockets, which Linux cannot open by name, so
 * `echo x > /dev/stderr` and `cat /dev/stdin` would fail.
 */
@service()
export class Pipes {
  private readonly unused: string[] = [];
  private available = process.platform === 'linux';

  constructor(private readonly scratch: Scratch) {}

  /** Undefined where Node's own will do, or must. */
  async open(): Promise<StandardPipes | undefined> {
    while (this.available && this.unused.length === 0) await this.makeBatch();
    if (!this.available) return undefined;
    const childEnds: number[] = [];
    const [stdin, stdout, stderr] = this.unused.splice(0, 3).map((path, index) => {
      const isInput = index === 0;
      // In this order and with these flags, neither end waits for the other to be opened.
      const fd = openSync(path, (isInput ? constants.O_RDWR : constants.O_RDONLY) | constants.O_NONBLOCK);
      childEnds.push(openSync(path, isInput ? constants.O_RDONLY : constants.O_WRONLY));
      unlinkSync(path);
      return new Socket({ fd, readable: !isInput, writable: isInput });
    }) as [Socket, Socket, Socket];
    return { childEnds, stdin, stdout, stderr, release: () => childEnds.forEach((end) => closeSync(end)) };
  }

  private async makeBatch(): Promise<void> {
    const stem = await this.scratch.reserve();
    const paths = Array.from({ length: BATCH }, (_, index) => `${stem}.${index}`);
    try {
      await promisify(execFile)('mkfifo', paths);
      this.unused.push(...paths);
    } catch {
      this.available = false;
    }
  }
}
