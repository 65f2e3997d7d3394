import { createHash, randomBytes } from 'node:crypto';
import { service } from '../ports/token';

/** Four letters and digits that stand for `seed`. */
export function keyOf(seed: string | Buffer): string {
  return (createHash('sha256').update(seed).digest().readUInt32BE() % 36 ** 4).toString(36).padStart(4, '0');
}

/** Every id ends in `-` and the key of its owner, a window or a workspace, so that a call can be routed by it. */
export function ownerKeyOf(id: string): string {
  return id.slice(id.lastIndexOf('-') + 1);
}

/** Names the things that live and die with this window: tabs, executions, jobs, uploads. */
@service()
export class Ids {
  readonly windowKey = keyOf(randomBytes(16));
  private readonly counts = new Map<string, number>();

  /** `next('tab')` gives `tab1-k3x9`, then `tab2-k3x9`. */
  next(kind: string): string {
    const count = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, count);
    return `${kind}${count}-${this.windowKey}`;
  }
}
