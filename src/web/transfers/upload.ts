import { t } from 'i18next';
import { reportFailures, subjectOf, type Failed } from '../actions/batch';
import { Clashes } from '../actions/clashes';
import { announce } from '../actions/undo';
import { at, call, hasCode } from '../gateway/client';
import { selectNames } from '../list/selection';
import { labelOf } from '../places/label';
import { childOf, isSame, parentOf, trailOf, type Place } from '../places/place';
import { useRoute } from '../places/route';
import type { Incoming } from './incoming';
import { withRetries } from './retries';
import { sendFile } from './send-file';
import { track, type Progress } from './transfers';

/** A browser opens six connections to a server, and the page needs some of them to stay live. */
const PARALLEL = 4;
/** What a file counts for beside its bytes, or a thousand tiny ones would show no progress. */
const FILE_WEIGHT = 10_000;

/** One drop, or one use of the file picker. A folder merges into one of the same name; only files clash. */
class UploadBatch {
  readonly arrived: Place[] = [];
  readonly changeIds: string[] = [];
  readonly failures: Failed[] = [];
  private readonly clashes: Clashes;
  private readonly folders = new Map<string, Promise<void>>();
  private readonly bytes: { done: number; total: number };
  private settled = 0;

  constructor(
    private readonly incoming: readonly Incoming[],
    private readonly folder: Place,
    private readonly report: (progress: Progress) => void,
    private readonly signal: AbortSignal,
  ) {
    this.clashes = new Clashes(incoming.length);
    this.bytes = { done: 0, total: incoming.reduce((sum, { file }) => sum + (file?.size ?? 0), 0) };
  }

  async run(): Promise<this> {
    const waiting = this.incoming.values();
    await Promise.all(Array.from({ length: PARALLEL }, () => this.work(waiting)));
    return this;
  }

  private async work(waiting: Iterable<Incoming>): Promise<void> {
    for (const next of waiting) {
      if (this.signal.aborted || this.clashes.cancelled) return;
      // Once the gateway is given up for gone, the remaining files fail without a wait of their own.
      const last = this.failures.at(-1)?.error;
      const error = hasCode(last, 'UNAVAILABLE') ? last : await this.send(next).catch((thrown: unknown) => thrown);
      if (error && error !== this.signal.reason) this.failures.push({ name: next.path, error });
      this.settled++;
    }
  }

  private async send({ path, file }: Incoming): Promise<void> {
    const { bytes, signal } = this;
    const place = childOf(this.folder, path);
    await this.makeFolder(file ? parentOf(place) : place);
    if (!file) return void this.arrived.push(place);

    let counted = 0;
    const onProgress = (sent: number, retrying = false): void => {
      bytes.done += sent - counted;
      counted = sent;
      const share = (bytes.done + this.settled * FILE_WEIGHT) / (bytes.total + this.incoming.length * FILE_WEIGHT);
      this.report({ share, bytes: { ...bytes }, current: path, retrying });
    };
    onProgress(0);
    await this.clashes.write({ ...place, isFolder: false }, async (to, overwrite) => {
      this.changeIds.push(await sendFile(file, to, { overwrite, signal, onProgress }));
      this.arrived.push(to);
    });
    onProgress(file.size);
  }

  /** Each folder is a change of its own, made before those in it, so that undoing them in reverse leaves nothing. */
  private makeFolder(place: Place): Promise<void> {
    if (isSame(place, this.folder)) return Promise.resolve();
    const made =
      this.folders.get(place.path) ??
      this.makeFolder(parentOf(place)).then(async () => {
        const { created, changeId } = await withRetries(() => call('create_directory', at(place)), this.signal);
        if (created) this.changeIds.push(changeId);
      });
    this.folders.set(place.path, made);
    return made;
  }
}

export async function upload(incoming: readonly Incoming[], folder: Place): Promise<void> {
  const title = t('upload.running', subjectOf(incoming.map(({ path }) => childOf(folder, path))));
  const { arrived, changeIds, failures } = await track(title, (report, signal) =>
    new UploadBatch(incoming, folder, report, signal).run(),
  );
  reportFailures(failures);
  const tops = arrived.flatMap(({ path }) => path.split('/')[trailOf(folder).length - 1] ?? []);
  if (isSame(folder, useRoute.getState().folder)) selectNames(folder, tops);
  announce(t('upload.done', { ...subjectOf(arrived), folder: labelOf(folder) }), { changeIds });
}
