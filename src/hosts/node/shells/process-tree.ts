import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { uptime } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';

export interface ProcessRow {
  readonly pid: number;
  readonly parent: number;
  /** The leader of its session or, where the system does not tell that, of its group. An orphan keeps it. */
  readonly leader: number;
  readonly running: boolean;
  /** On the clock of `Date.now()`, and never before the true time. */
  readonly startedAt: number;
}

const run = promisify(execFile);

/**
 * The processes that `root` started, however indirectly, and without itself.
 * With `since`, it leaves out those that are older, and whatever they started.
 */
export function treeIn(table: readonly ProcessRow[], root: number, since = 0): ProcessRow[] {
  const others = table.filter(({ pid }) => pid !== root);
  const family = new Set(others.filter(({ leader }) => leader === root).map(({ pid }) => pid));
  const isTop = ({ parent, leader }: ProcessRow): boolean =>
    parent === root || (leader === root && !family.has(parent));
  const found = new Set(others.filter((row) => isTop(row) && row.startedAt >= since));
  for (const { pid } of found) for (const row of others) if (row.parent === pid) found.add(row);
  return [...found];
}

export async function treeOf(root: number, since?: number): Promise<ProcessRow[]> {
  if (process.platform === 'win32') return [];
  return treeIn(await (process.platform === 'linux' ? linuxTable() : psTable()), root, since);
}

/** Signals processes, or groups by their negative ids. Gives whether any was there. */
export function signalAll(pids: readonly number[], signal: NodeJS.Signals | 0): boolean {
  const reached = pids.filter((pid) => {
    try {
      return process.kill(pid, signal);
    } catch {
      return false;
    }
  });
  return reached.length > 0;
}

/** Kills a process that leads its own session, with all that it started. `known` are members that were seen earlier. */
export async function killTree(root: number, known: readonly ProcessRow[] = []): Promise<void> {
  if (process.platform === 'win32') {
    await run('taskkill', ['/pid', String(root), '/t', '/f'], { windowsHide: true }).catch(() => undefined);
    return;
  }
  // Stopped first, so that it starts nothing while the table is read.
  signalAll([-root], 'SIGSTOP');
  signalAll([-root, ...[...known, ...(await treeOf(root))].map(({ pid }) => pid)], 'SIGKILL');
}

/** A file of `/proc`, or nothing if its process has gone or is another user's. Reading it never waits for a disk. */
export function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'latin1');
  } catch {
    return '';
  }
}

async function linuxTable(): Promise<ProcessRow[]> {
  const bootedAt = Date.now() - uptime() * 1000;
  const rows: ProcessRow[] = [];
  for (const [index, name] of (await readdir('/proc')).filter((entry) => /^\d/.test(entry)).entries()) {
    if (index % 100 === 99) await nextTurn();
    const stat = readProc(`${name}/stat`);
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (!stat || fields[0] === 'Z') continue;
    rows.push({
      pid: Number(name),
      parent: Number(fields[1]),
      leader: Number(fields[3]),
      running: fields[0] === 'R' || fields[0] === 'D',
      // In hundredths of a second, rounded down.
      startedAt: bootedAt + (Number(fields[19]) + 1) * 10,
    });
  }
  return rows;
}

async function psTable(): Promise<ProcessRow[]> {
  const listed = await run('ps', ['-A', '-o', 'pid=,ppid=,pgid=,stat=,etime=']).catch(() => undefined);
  return parsePs(listed?.stdout ?? '', Date.now());
}

/** Reads rows of `pid ppid pgid stat etime`, where the last is `[[days-]hours:]minutes:seconds`. */
export function parsePs(text: string, now: number): ProcessRow[] {
  return Array.from(text.matchAll(/^ *(\d+) +(\d+) +(\d+) +([^Z\s]\S*) +([\d:-]+)/gm), (row) => {
    const [seconds = 0, minutes = 0, hours = 0, days = 0] = (row[5] ?? '').split(/[:-]/).map(Number).reverse();
    return {
      pid: Number(row[1]),
      parent: Number(row[2]),
      leader: Number(row[3]),
      running: row[4]?.startsWith('R') === true,
      startedAt: now - (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000,
    };
  });
}
