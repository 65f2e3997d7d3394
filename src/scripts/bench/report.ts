import type { BenchHost } from './suite';

export interface Figure {
  readonly suite: string;
  readonly host: BenchHost;
  readonly name: string;
  readonly value: number;
  /** `× ping` for a ratio. */
  readonly unit: string;
  readonly target?: number;
  /** For a ratio: the two medians, in milliseconds. */
  readonly times?: readonly [work: number, floor: number];
}

export function rounded(value: number): string {
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

export function missed({ value, target }: Figure): boolean {
  return target !== undefined && !(value <= target);
}

export function lineOf(figure: Figure): string {
  const { host, name, value, unit, target, times } = figure;
  const medians = times ? `(${rounded(times[0])} / ${rounded(times[1])} ms)` : '';
  const verdict = target === undefined ? '' : `${missed(figure) ? 'MISSED' : 'met'} ${rounded(target)}`;
  return [host.padEnd(8), name.padEnd(56), `${rounded(value)} ${unit}`.padEnd(26), medians.padEnd(22), verdict]
    .join(' ')
    .trimEnd();
}

/** The figures of the same work against the same floor, which differ only in their host. */
export function rowsOf(figures: readonly Figure[]): [Figure, ...Figure[]][] {
  const rows = new Map<string, [Figure, ...Figure[]]>();
  for (const figure of figures) {
    const key = `${figure.name} (${figure.unit})`;
    if (!rows.get(key)?.push(figure)) rows.set(key, [figure]);
  }
  return [...rows.values()];
}
