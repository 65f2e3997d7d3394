import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { GatewayError, toGatewayError, type Access, type Call } from '../../src/sdk';
import type { JobView } from './job-view';

/** Leaves time to answer within the 50 s that a call may take. */
const DIRECT_WAIT_MS = 45_000;
const PROGRESS_EVERY_MS = 1000;
const SLICE_MS = 8;
const MAX_SKIPPED_NAMED = 20;
/** An entry takes about as long as this many bytes, which keeps the percentage even over small and large files. */
const ENTRY_WEIGHT = 16 * 1024;

/** A finished export in `Scratch`. */
interface Artifact {
  readonly staged: string;
  readonly size: number;
}

export interface Outcome {
  readonly artifact?: Artifact;
  readonly saved?: { readonly path: string; readonly changeId: string };
}

/** One export or extraction. Its work reports here, and the tools read from here. */
export class Job {
  stage: JobView['stage'] = 'queued';
  current = '';
  mimeType = '';
  entriesDone = 0;
  entriesTotal = 0;
  bytesDone = 0;
  bytesTotal = 0;
  outcome?: Outcome;
  private status: JobView['status'] = 'queued';
  private error?: GatewayError;
  private skippedCount = 0;
  private readonly skipped: JobView['skipped'] = [];
  private sliceStarted = 0;
  private readonly cancelled = new AbortController();
  readonly signal = this.cancelled.signal;
  private markEnded?: () => void;
  readonly ended = new Promise<void>((resolve) => (this.markEnded = resolve));

  constructor(
    readonly id: string,
    readonly audience: Access['audience'],
    public fileName: string,
    private readonly work: (job: Job) => Promise<Outcome>,
  ) {}

  get isQueued(): boolean {
    return this.status === 'queued';
  }

  get isRunning(): boolean {
    return this.status === 'running';
  }

  async run(): Promise<void> {
    this.status = 'running';
    this.stage = 'listing';
    try {
      this.outcome = await this.work(this);
      this.end('completed');
    } catch (error) {
      if (!this.signal.aborted) this.error = toGatewayError(error);
      this.end(this.error ? 'failed' : 'cancelled');
    }
  }

  cancel(): void {
    this.cancelled.abort(new GatewayError('CANCELLED', `Job ${this.id} was cancelled.`));
    if (this.isQueued) this.end('cancelled');
  }

  /** For the work's loops: stops them when the job is cancelled, and lets other calls run. */
  async checkpoint(): Promise<void> {
    if (performance.now() - this.sliceStarted > SLICE_MS) {
      await setImmediate();
      this.sliceStarted = performance.now();
    }
    this.signal.throwIfAborted();
  }

  skip(path: string, reason: JobView['skipped'][number]['reason'] | 'denied'): void {
    this.skippedCount++;
    if (reason !== 'denied' && this.skipped.length < MAX_SKIPPED_NAMED) this.skipped.push({ path, reason });
  }

  /** Returns when the job ends, the time is up or the caller goes away. */
  async wait(ms: number, call: Pick<Call, 'signal' | 'progress'>): Promise<void> {
    if (ms === 0) return;
    const over = new AbortController();
    const stop = (): void => over.abort();
    const ticker = setInterval(() => call.progress(`${this.stage} ${this.percent()}%`), PROGRESS_EVERY_MS);
    call.signal.addEventListener('abort', stop, { signal: over.signal });
    if (call.signal.aborted) stop();
    await Promise.race([this.ended, sleep(ms, undefined, { signal: over.signal }).catch(stop)]);
    clearInterval(ticker);
    stop();
  }

  /** The wait of a tool that started the job: it fails with the job, and the job goes with its caller. */
  async result(call: Pick<Call, 'signal' | 'progress'>): Promise<JobView> {
    await this.wait(DIRECT_WAIT_MS, call);
    if (call.signal.aborted) this.cancel();
    this.throwIfUnsuccessful();
    return this.view();
  }

  download(): Artifact & Pick<JobView, 'fileName' | 'mimeType'> {
    this.throwIfUnsuccessful();
    if (!this.outcome) {
      throw new GatewayError<'NOT_READY'>(
        'NOT_READY',
        `Job ${this.id} is at ${this.percent()}%. Wait for it with get_export_job and waitMs.`,
      );
    }
    const { artifact } = this.outcome;
    if (!artifact) throw new GatewayError('INVALID_INPUT', `Job ${this.id} was an extraction: it has no download.`);
    return { ...artifact, fileName: this.fileName, mimeType: this.mimeType };
  }

  view(): JobView {
    const { artifact, saved } = this.outcome ?? {};
    return {
      jobId: this.id,
      status: this.status,
      stage: this.stage,
      progress: this.percent(),
      bytesDone: this.bytesDone,
      bytesTotal: this.bytesTotal,
      currentMessage: this.current,
      fileName: this.fileName,
      mimeType: this.mimeType,
      size: artifact?.size ?? null,
      downloadUrl: artifact ? `/api/exports/${this.id}` : null,
      entryCount: this.entriesTotal,
      skippedCount: this.skippedCount,
      skipped: [...this.skipped],
      path: saved?.path ?? null,
      changeId: saved?.changeId ?? null,
      error: this.error?.toJSON() ?? null,
    };
  }

  private throwIfUnsuccessful(): void {
    if (this.error) throw this.error;
    if (!this.outcome) this.signal.throwIfAborted();
  }

  private percent(): number {
    if (this.outcome) return 100;
    const total = this.bytesTotal + this.entriesTotal * ENTRY_WEIGHT;
    return Math.min(99, Math.floor((100 * (this.bytesDone + this.entriesDone * ENTRY_WEIGHT)) / (total || 1)));
  }

  private end(status: JobView['status']): void {
    this.status = status;
    this.stage = 'done';
    this.current = '';
    this.markEnded?.();
  }
}
