import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export type Work = (run: number) => unknown;

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

export async function timeOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median milliseconds of each piece of work. They take turns, so that a busy machine slows them all alike. */
export async function medians(works: readonly Work[], runs: number): Promise<number[]> {
  const warmUps = Math.ceil(runs / 4);
  const times = works.map((): number[] => []);
  for (let run = 0; run < warmUps + runs; run++) {
    for (const [index, work] of works.entries()) times[index]?.push(await timeOf(() => work(run)));
  }
  return times.map((all) => percentile(all.slice(warmUps), 0.5));
}

/** A process's resident memory, in MB. */
export async function memoryOf(pid: number): Promise<number> {
  return Number((await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)])).stdout) / 1000;
}

/** The most resident memory, in MB, that a process has beyond its present level while the work runs. */
export async function memoryAdded(pid: number, work: () => Promise<unknown>): Promise<number> {
  const before = await memoryOf(pid);
  const samples: Promise<number>[] = [];
  const timer = setInterval(() => samples.push(memoryOf(pid)), 50);
  await work().finally(() => clearInterval(timer));
  return Math.max(before, await memoryOf(pid), ...(await Promise.all(samples))) - before;
}
