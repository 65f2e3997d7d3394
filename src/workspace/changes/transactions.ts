import { Editor } from '../../ports/editor';
import { GatewayError, messageOf, toGatewayError } from '../../ports/errors';
import { FileSystem } from '../../ports/file-system';
import { Host } from '../../ports/host';
import { joinResource, type Resource } from '../../ports/resource';
import { inject, service } from '../../ports/token';
import { Applier } from './applier';
import { Claim } from './claim';
import { Journal } from './journal';
import type { Plan } from './plan';
import { readRecord, type Recorded, type RecordWriter } from './record';
import { touchedBy, type Summary } from './steps';

/** A remote window whose screen has lost its connection answers only once that is back. */
const MAX_RELOAD_MS = 10_000;

/** Runs a plan so that it happens wholly or not at all. The caller holds its lock. */
@service()
export class Transactions {
  constructor(
    @inject(FileSystem) private readonly files: FileSystem,
    @inject(Editor) private readonly editor: Editor,
    @inject(Host) private readonly host: Host,
    private readonly journal: Journal,
  ) {}

  async run(id: string, record: RecordWriter, plan: Plan, summary: Summary, signal?: AbortSignal): Promise<void> {
    const applier = this.applierFor(id);
    const steps: Recorded['steps'] = [];
    try {
      record.append({ summary });
      for (const action of plan.actions) {
        signal?.throwIfAborted();
        const note = async (): Promise<void> => {
          const offset = record.size;
          await record.appendStep(action.step);
          steps.push({ step: action.step, offset });
        };
        await applier.run(action, note, signal);
      }
      // Before the lock goes, so that the next change finds the documents current.
      await this.reloadDocuments(steps);
      if (summary.permanent) record.append({ committed: true });
      else this.journal.file(id, record, plan.keptBytes, summary.undoes);
    } catch (thrown) {
      const { code, message } = toGatewayError(thrown);
      const whole = await this.rollBack(id, record, steps);
      const outcome = whole ? 'Nothing was changed.' : "Not all of it could be taken back: see the gateway's log.";
      throw new GatewayError<string>(code, `${message} ${outcome}`, { cause: thrown });
    }
    if (summary.permanent) await this.purge(id, record, steps);
  }

  /** Deals with the record of a process that has ended. */
  async recover(id: string, record: RecordWriter): Promise<void> {
    const { steps, committed } = await readRecord(record.path);
    if (committed) await this.purge(id, record, steps).catch((error: unknown) => this.host.log(messageOf(error)));
    else if ((await this.rollBack(id, record, steps)) && steps.length > 0) {
      this.host.log(`Took back the unfinished change ${id}.`);
    }
  }

  /** False if a step had to stay. */
  private async rollBack(id: string, record: RecordWriter, steps: Recorded['steps']): Promise<boolean> {
    const applier = this.applierFor(id);
    const kept = this.journal.keptFolder(id);
    // On the disk, since a rollback can be cut short too, and the next one must not throw away what is kept.
    const mark = joinResource(kept, 'left-over');
    let whole = !(await this.files.stat(mark));
    for (const { step, offset } of steps.toReversed()) {
      const reason = await applier.revert(step).then((done) => (done ? '' : 'it has been written since'), messageOf);
      if (reason) {
        whole = false;
        await this.files.createDirectory(mark).catch(() => undefined);
        const places = touchedBy(step).join(', ');
        this.host.log(`Change ${id} was not taken back at ${places}: ${reason}. Whatever it removed is in ${kept}.`);
      }
      if (record.isOpen) record.truncate(offset);
    }
    await this.reloadDocuments(steps);
    if (whole) {
      await this.files.remove(kept);
      record.discard();
      return true;
    }
    // Filed, so that what it removed is kept for as long as that of any other change.
    if (record.isOpen) record.truncate(0);
    this.journal.file(id, record, 0);
    return false;
  }

  private async purge(id: string, record: RecordWriter, steps: Recorded['steps']): Promise<void> {
    try {
      for (const { step } of steps) {
        if (step.kind !== 'purge') continue;
        await this.files.remove(step.to).catch(async (error: unknown) => {
          // What could not be deleted gets its name back.
          if (!(await this.files.stat(step.from))) await this.files.rename(step.to, step.from);
          const { code, message } = toGatewayError(error);
          throw new GatewayError<string>(code, `${message.replaceAll(step.to, step.from)} Part of it may be gone.`);
        });
      }
    } finally {
      this.journal.file(id, record, 0);
    }
  }

  private async reloadDocuments(steps: Recorded['steps']): Promise<void> {
    const documents = this.editor.documents().filter(({ dirty }) => !dirty);
    if (documents.length === 0) return;
    const touched = new Claim(steps.flatMap(({ step }) => touchedBy(step)));
    const reload = async (resource: Resource): Promise<void> => {
      if (touched.overlaps(new Claim([resource])) && (await this.files.stat(resource)))
        await this.editor.reload(resource);
    };
    // One that fails, as a file that is no longer text does, is left to the editor's own watcher.
    const reloaded = Promise.allSettled([...new Set(documents.map(({ resource }) => resource))].map(reload));
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, MAX_RELOAD_MS);
      void reloaded.then(resolve).finally(() => clearTimeout(timer));
    });
  }

  private applierFor(id: string): Applier {
    return new Applier(this.files, this.editor, id, this.journal.keptFolder(id));
  }
}
