import { GatewayError, Host, Ids, inject, messageOf, Scratch, service, type Access } from '../../src/sdk';
import { Job, type Outcome } from './job';

const MAX_RUNNING = 3;
const KEEP_MS = 60 * 60 * 1000;
const KEEP_JOBS = 100;
const KEEP_BYTES = 8 * 1024 ** 3;

/** This window's jobs: runs a few at a time, and forgets the old ones with their files. */
@service()
export class Jobs {
  private readonly jobs = new Map<string, Job>();
  /** The ended jobs, oldest first. */
  private readonly expiries = new Map<Job, NodeJS.Timeout>();

  constructor(
    private readonly ids: Ids,
    private readonly scratch: Scratch,
    @inject(Host) private readonly host: Host,
  ) {}

  /** Work that fails or is cancelled must leave nothing in `Scratch`. */
  start({ audience }: Access, fileName: string, work: (job: Job) => Promise<Outcome>): Job {
    const job = new Job(this.ids.next('job'), audience, fileName, work);
    this.jobs.set(job.id, job);
    void job.ended.then(() => {
      this.keep(job);
      this.runNext();
    });
    this.runNext();
    return job;
  }

  find(id: string, { audience }: Access): Job {
    const job = this.jobs.get(id);
    // A person reaches the whole machine, so an agent is not even told that a person's job exists.
    if (job && (audience === 'person' || job.audience === 'agent')) return job;
    throw new GatewayError('NOT_FOUND', `There is no job ${id}; results last an hour at most. Export again.`);
  }

  async dispose(): Promise<void> {
    const all = [...this.jobs.values()];
    for (const job of all) job.cancel();
    await Promise.all(all.map((job) => job.ended));
    for (const timer of this.expiries.values()) clearTimeout(timer);
  }

  private runNext(): void {
    const all = [...this.jobs.values()];
    if (all.filter((job) => job.isRunning).length < MAX_RUNNING) void all.find((job) => job.isQueued)?.run();
  }

  private keep(ended: Job): void {
    const { error } = ended.view();
    if (error) this.host.log(`${ended.id} failed: ${error.code === 'INTERNAL' ? error.message : error.code}`);
    const sizeOf = (job: Job): number => job.outcome?.artifact?.size ?? 0;
    // The newest result is not counted, so that one huge export does not push out all the others.
    let bytes = [...this.expiries.keys()].reduce((sum, job) => sum + sizeOf(job), 0);
    for (const oldest of this.expiries.keys()) {
      if (this.expiries.size < KEEP_JOBS && bytes <= KEEP_BYTES) break;
      bytes -= sizeOf(oldest);
      this.forget(oldest);
    }
    this.expiries.set(ended, setTimeout(() => this.forget(ended), KEEP_MS).unref());
  }

  private forget(job: Job): void {
    clearTimeout(this.expiries.get(job));
    this.expiries.delete(job);
    this.jobs.delete(job.id);
    const staged = job.outcome?.artifact?.staged;
    if (staged) this.scratch.release(staged).catch((error: unknown) => this.host.log(messageOf(error)));
  }
}
