import { execFile, spawn } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { promisify } from 'node:util';
import { descriptorTarget } from '../../node/shells/input-state';
import { readProc, treeOf } from '../../node/shells/process-tree';

const TICK_MS = 300;
/** Linux moves a terminal's modification time in steps of 8 s. */
const RECENT_MS = 9000;
/** Holds a terminal's output until its own input ends, or for 0.4 s. Node has no `tcflow`. */
const HOLD = `use POSIX; sysopen(T, $ARGV[0], O_RDWR | O_NOCTTY | O_NONBLOCK) or exit; tcflow(fileno(T), TCOOFF);
vec($in, 0, 1) = 1; select($in, undef, undef, 0.4); tcflow(fileno(T), TCOON)`;

/**
 * The editor hands over a command's output only when that pauses for 50 ms. Steady output would pile up unseen until
 * the command ends, so this makes the pauses.
 */
export class Pacer {
  private timer?: NodeJS.Timeout;
  private stopped = false;
  private heardSinceTick = false;
  private written?: number;
  private device?: string;
  private release = (): void => undefined;

  constructor(private readonly shell: number | undefined) {
    this.schedule();
  }

  /** Output has come through. */
  heard(): void {
    this.heardSinceTick = true;
    this.release();
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
    this.release();
  }

  private schedule(): void {
    const { shell } = this;
    if (this.stopped || shell === undefined || process.platform === 'win32') return;
    this.timer = setTimeout(() => {
      // Without Perl, or a terminal device, output comes at its own pauses.
      this.tick(shell).then(
        () => this.schedule(),
        () => undefined,
      );
    }, TICK_MS);
  }

  private async tick(shell: number): Promise<void> {
    const device = (this.device ??= await deviceOf(shell));
    const { mtimeMs } = await stat(device);
    if (Date.now() - mtimeMs > RECENT_MS) return;
    const before = this.written;
    this.written = process.platform === 'linux' ? await bytesWrittenBy(shell) : mtimeMs;
    if (!this.heardSinceTick && !this.stopped && before !== undefined && before !== this.written)
      await this.hold(device);
    this.heardSinceTick = false;
  }

  private hold(device: string): Promise<unknown> {
    const perl = spawn('perl', ['-e', HOLD, device], { stdio: ['pipe', 'ignore', 'ignore'] });
    this.release = () => void perl.stdin.destroy();
    return new Promise((resolve, reject) => perl.on('exit', resolve).on('error', reject));
  }
}

async function deviceOf(pid: number): Promise<string> {
  const known = descriptorTarget(pid, 0);
  return known ?? `/dev/${(await promisify(execFile)('ps', ['-o', 'tty=', '-p', String(pid)])).stdout.trim()}`;
}

async function bytesWrittenBy(shell: number): Promise<number> {
  const pids = [shell, ...(await treeOf(shell)).map(({ pid }) => pid)];
  return pids.reduce((sum, pid) => sum + Number(/wchar: (\d+)/.exec(readProc(`${pid}/io`))?.[1] ?? 0), 0);
}
