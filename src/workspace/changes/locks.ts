import fs from 'node:fs';
import nodePath from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, GatewayError } from '../../ports/errors';
import type { Resource } from '../../ports/resource';
import { isRunning } from '../processes';
import { Claim } from './claim';
import { journalError, readClaims, RecordWriter } from './record';

const MAX_WAIT_MS = 45_000;
const MAX_PAUSE_MS = 50;
/** A process id can be used again, so a record also counts as abandoned when it has not been touched for long. */
const HEARTBEAT_MS = 10_000;
const ABANDONED_AFTER_MS = 120_000;

/** The records that this process holds, by path. It may run several gateways. */
const ours = new Map<string, Claim>();

interface Rival {
  readonly name: string;
  readonly claim: Claim;
  readonly abandoned: boolean;
}

/** Takes back, or completes, the change of a process that has ended. */
export type Recover = (id: string, record: RecordWriter) => Promise<void>;

/**
 * Locks paths against every gateway of the user. A change's record is its lock: it lists its paths there, and then
 * reads the others' records, so of two changes at least one sees the other. The later one steps back.
 */
export class Locks {
  private readonly queue = new Set<{ claim: Claim; done: Promise<unknown> }>();

  constructor(
    private readonly folder: string,
    private readonly recover: Recover,
  ) {}

  /** Runs `work` under the lock. That ends when `work` files or discards the record, or else when it returns. */
  hold<T>(
    id: string,
    resources: readonly Resource[],
    signal: AbortSignal | undefined,
    work: (record: RecordWriter) => Promise<T>,
  ): Promise<T> {
    const claim = new Claim(resources);
    const earlier = [...this.queue].filter((other) => other.claim.overlaps(claim));
    const result = Promise.all(earlier.map(({ done }) => done)).then(async () => {
      const record = await this.acquire(id, resources, claim, signal);
      return this.whileHeld(record, claim, () => work(record));
    });
    const turn = { claim, done: result.catch(() => undefined).finally(() => this.queue.delete(turn)) };
    this.queue.add(turn);
    return result;
  }

  /** Recovers every abandoned change that this gateway `canReach`. */
  async recoverAll(canReach: (claim: Claim) => Promise<boolean>): Promise<void> {
    if (!fs.existsSync(this.folder)) return;
    for (const rival of this.rivals()) if (rival.abandoned && (await canReach(rival.claim))) await this.adopt(rival);
  }

  async idle(): Promise<void> {
    await Promise.all([...this.queue].map(({ done }) => done));
  }

  private async acquire(
    id: string,
    resources: readonly Resource[],
    claim: Claim,
    signal?: AbortSignal,
  ): Promise<RecordWriter> {
    const started = Date.now();
    const name = `${started}.${process.pid}.${id}`;
    const path = nodePath.join(this.folder, name);
    let record: RecordWriter | undefined;
    try {
      for (;;) {
        signal?.throwIfAborted();
        ours.set(path, claim);
        record ??= this.create(path, resources);
        const rivals = this.rivals().filter((rival) => rival.name !== name && rival.claim.overlaps(claim));
        if (rivals.length === 0) return record;
        const abandoned = rivals.find((rival) => rival.abandoned);
        if (abandoned || rivals.some((rival) => rival.name < name)) {
          record.discard();
          record = undefined;
        }
        const waited = Date.now() - started;
        if (waited > MAX_WAIT_MS) {
          throw new GatewayError('TIMEOUT', 'Another window is still changing these files. Try again shortly.');
        }
        await (abandoned ? this.adopt(abandoned) : sleep(Math.min(MAX_PAUSE_MS, 1 + waited / 10)));
      }
    } catch (error) {
      ours.delete(path);
      record?.discard();
      throw error;
    }
  }

  private create(path: string, resources: readonly Resource[]): RecordWriter {
    try {
      if (!fs.existsSync(this.folder)) fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      return RecordWriter.create(path, resources);
    } catch (error) {
      throw journalError(error);
    }
  }

  private async whileHeld<T>(record: RecordWriter, claim: Claim, work: () => Promise<T>): Promise<T> {
    ours.set(record.path, claim);
    const heartbeat = setInterval(() => fs.utimes(record.path, new Date(), new Date(), () => undefined), HEARTBEAT_MS);
    try {
      return await work();
    } finally {
      // A record that is still there now counts as abandoned, and the next change to its paths recovers it.
      clearInterval(heartbeat);
      record.close();
      ours.delete(record.path);
    }
  }

  private rivals(): Rival[] {
    const names = fs.readdirSync(this.folder).filter((name) => /^\d+\.\d+\.[\w-]+$/.test(name));
    try {
      return names.map((name) => {
        const path = nodePath.join(this.folder, name);
        const claim = ours.get(path);
        if (claim) return { name, claim, abandoned: false };
        const pid = Number(name.split('.')[1]);
        const silent = Date.now() - fs.statSync(path).mtimeMs > ABANDONED_AFTER_MS;
        return {
          name,
          claim: new Claim(readClaims(path)),
          abandoned: pid === process.pid || !isRunning(pid) || silent,
        };
      });
    } catch (error) {
      // The record may have been adopted under another name.
      if (codeOf(error) === 'ENOENT') return this.rivals();
      throw journalError(error);
    }
  }

  /** Renaming the record makes sure that only one gateway recovers it. */
  private async adopt({ name, claim }: Rival): Promise<void> {
    const [started, , id = ''] = name.split('.');
    const [from, to] = [name, `${started}.${process.pid}.${id}`].map((one) => nodePath.join(this.folder, one)) as [
      string,
      string,
    ];
    if (ours.has(to)) return;
    try {
      fs.utimesSync(from, new Date(), new Date());
      fs.renameSync(from, to);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return;
      throw journalError(error);
    }
    const record = RecordWriter.reopen(to);
    await this.whileHeld(record, claim, () => this.recover(id, record));
  }
}
