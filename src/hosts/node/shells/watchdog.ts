import { spawn, type ChildProcessByStdio } from 'node:child_process';
import type { Writable } from 'node:stream';
import { service } from '../../../ports/token';

/** Keeps the last line of ids that it was sent. When its input ends, it kills their groups, sessions and descendants. */
const SCRIPT = `
while read -r line; do roots=$line; done
[ -n "$roots" ] || exit 0
found=$({ ps -A -o pid= -o ppid= -o pgid= -o sid= || ps -A -o pid= -o ppid= -o pgid=; } | awk -v roots="$roots" '
  BEGIN { count = split(roots, list); for (i = 1; i <= count; i++) doomed[list[i]] }
  { parent[$1] = $2; group[$1] = $3; session[$1] = $4 }
  END { do { more = 0; for (pid in parent) if (!(pid in doomed) && (parent[pid] in doomed || group[pid] in doomed || session[pid] in doomed)) { doomed[pid]; more = 1; print pid } } while (more) }')
for root in $roots; do kill -s KILL -- "-$root"; done
kill -s KILL $found`;

/** Ends commands when the gateway is killed, and so cannot. Its pipe closes however the gateway ends. */
@service()
export class Watchdog {
  private readonly roots = new Set<number>();
  private child?: ChildProcessByStdio<Writable, null, null>;

  /** `root` must lead its own session. */
  watch(root: number): void {
    this.roots.add(root);
    this.tell();
  }

  forget(root: number): void {
    if (this.roots.delete(root) && this.child) this.tell();
  }

  dispose(): void {
    this.child?.stdin.end();
    this.child = undefined;
  }

  private tell(): void {
    // On Windows, Node puts its children in a job that ends with it.
    if (process.platform === 'win32') return;
    this.child ??= this.start();
    this.child.stdin.write(`${[...this.roots].join(' ')}\n`);
  }

  private start(): ChildProcessByStdio<Writable, null, null> {
    const child = spawn('/bin/sh', ['-c', SCRIPT], { cwd: '/', detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
    const lost = (): void => {
      if (this.child === child) this.child = undefined;
    };
    child.on('error', lost).on('exit', lost).unref();
    child.stdin.on('error', lost);
    return child;
  }
}
