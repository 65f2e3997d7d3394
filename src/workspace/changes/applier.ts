import type { Editor } from '../../ports/editor';
import { codeOf, GatewayError } from '../../ports/errors';
import type { FileSystem, Stat } from '../../ports/file-system';
import { joinResource, type Resource } from '../../ports/resource';
import { versionOf } from '../text';
import { bytesBefore, changedMeanwhile, hashOf, isTaken, readWhole } from './contents';
import type { Action } from './plan';
import type { MoveStep, Step, Surveyed, WriteStep } from './steps';
import { View } from './view';

/**
 * Carries out the steps of one change, and takes them back. New content is made under a temporary name and then
 * renamed, so whatever stops a step, the files themselves tell how far it came.
 */
export class Applier {
  private keptFolderMade?: Promise<void>;

  constructor(
    private readonly files: FileSystem,
    private readonly editor: Editor,
    private readonly id: string,
    private readonly keptFolder: Resource,
  ) {}

  /** `record` is called before anything is written. */
  async run(action: Action, record: () => Promise<void>, signal?: AbortSignal): Promise<void> {
    const { step } = action;
    const target = 'path' in step ? step.path : step.to;
    // Locks bind only gateways. The user and other programs may have written since the plan was made.
    const stat = 'rewrite' in action ? await this.stillAsRead(target, action.rewrite.read) : undefined;
    if (step.kind === 'add' || step.kind === 'move' || step.kind === 'restore') {
      if (await isTaken(this.files, target, 'from' in step ? step.from : target)) throw changedMeanwhile(target);
    }
    await record();
    try {
      await this.carryOut(action, stat, signal);
    } catch (error) {
      if (!(error instanceof GatewayError)) throw error;
      const message = error.message.replaceAll(this.temporaryBeside(target), target);
      throw new GatewayError<string>(error.code, message, { cause: error });
    }
  }

  /** False if the user has written there since, which stays as it is. */
  async revert(step: Step): Promise<boolean> {
    const { files, editor } = this;
    if ('from' in step) return this.moveBack(step);
    if (step.kind === 'write') return this.writeBack(step);
    if (step.kind === 'add') {
      await files.remove(this.temporaryBeside(step.path));
      if (!(await this.holdsOnly(step.path, step.contents))) return false;
      await files.remove(step.path);
    } else if (step.kind === 'retype') {
      const text = editor.document(step.path)?.text();
      if (text !== undefined && versionOf(text) === step.after) return editor.edit(step.path, step.reverse);
    } else if (step.kind === 'mkdir') await files.removeIfEmpty(step.path);
    else if (!(await files.stat(step.path))) await this.makeFolder(step.path, step.mode);
    return true;
  }

  private async carryOut(action: Action, stat: Stat | undefined, signal?: AbortSignal): Promise<void> {
    const { files, editor } = this;
    if ('source' in action) {
      const { source, step } = action;
      if ('bytes' in source) return this.writeNew(step.path, source.bytes, source.mode);
      if ('copyOf' in source) return this.copy(source.copyOf, step.path, signal);
      if (source.mode !== undefined) await files.setAttributes(source.staged, { mode: source.mode });
      if (!(await this.renamed(source.staged, step.path))) await this.copy(source.staged, step.path, signal);
    } else if ('rewrite' in action) {
      const { step, rewrite } = action;
      if ('kept' in step.replaced) await this.keep(step.replaced.kept, rewrite.replaced);
      await this.write(step.path, stat, rewrite.before, rewrite.after);
    } else if ('splices' in action) {
      const { path, before } = action.step;
      const text = editor.document(path)?.text();
      const isAsRead = text !== undefined && versionOf(text) === before;
      if (!isAsRead || !(await editor.edit(path, action.splices))) throw changedMeanwhile(path);
    } else if ('from' in action.step) {
      if (action.step.kind === 'remove') await this.makeKeptFolder();
      await this.move(action.step, signal);
    } else if (action.step.kind === 'mkdir') await this.makeFolder(action.step.path, action.step.mode);
    else await files.removeIfEmpty(action.step.path);
  }

  private async stillAsRead(path: Resource, read: Stat | undefined): Promise<Stat> {
    const stat = await this.files.stat(path);
    const differs = read && (stat?.mtimeMs !== read.mtimeMs || stat.size !== read.size);
    if (stat?.type !== 'file' || differs || this.editor.document(path)?.dirty) throw changedMeanwhile(path);
    return stat;
  }

  private async write(path: Resource, stat: Stat | undefined, before: Buffer, after: Buffer): Promise<void> {
    if (stat?.replaceable) {
      try {
        return await this.writeNew(path, after, stat.mode);
      } catch (error) {
        // A file can be writable in a folder that is not, or be mounted where it is.
        if (codeOf(error) !== 'DENIED' && codeOf(error) !== 'CONFLICT') throw error;
        await this.files.remove(this.temporaryBeside(path));
      }
    }
    // A write in place can stop halfway. Both forms are kept meanwhile, to know that from the user's own writing.
    const [old, fresh] = this.bothForms();
    await this.keep(old, before);
    await this.keep(fresh, after);
    await this.files.overwrite(path, after);
    await Promise.all([this.files.remove(old), this.files.remove(fresh)]);
  }

  private async writeBack(step: WriteStep): Promise<boolean> {
    const { files } = this;
    const { path, before, after } = step;
    await files.remove(this.temporaryBeside(path));
    if ((await files.stat(path))?.type !== 'file') return false;
    const { bytes, stat } = await readWhole(files, path);
    const hash = await hashOf(bytes);
    if (hash === before.hash) return true;
    if (hash === after.hash) {
      const old = await bytesBefore(files, step, bytes);
      await this.write(path, stat, bytes, old).catch(async (error: unknown) => {
        if (codeOf(error) !== 'NO_SPACE') throw error;
        await files.remove(this.temporaryBeside(path));
        await files.overwrite(path, old);
      });
    } else {
      const read = async (form: Resource): Promise<Buffer | undefined> =>
        (await files.stat(form)) && (await readWhole(files, form)).bytes;
      const [one, other] = await Promise.all(this.bothForms().map(read));
      if (!one || !other || !bytes.every((byte, at) => byte === one[at] || byte === other[at])) return false;
      await files.overwrite(path, (await hashOf(one)) === before.hash ? one : other);
    }
    // Only its owner may set a file's time.
    if (before.mtimeMs > 0) await files.setAttributes(path, { mtimeMs: before.mtimeMs }).catch(() => undefined);
    return true;
  }

  private async move({ kind, from, to }: MoveStep, signal?: AbortSignal): Promise<void> {
    if ((kind === 'move' && (await this.editor.rename(from, to))) || (await this.renamed(from, to))) return;
    await this.copy(from, to, signal);
    await this.files.remove(from);
  }

  private async moveBack({ kind, from, to, contents }: MoveStep): Promise<boolean> {
    const { files } = this;
    for (const end of [from, to]) await files.remove(this.temporaryBeside(end));
    const stat = await files.stat(to);
    if (!stat || !(await isTaken(files, to, from))) return true;
    if (contents && !(await this.holdsOnly(to, contents))) return false;
    if (!(await isTaken(files, from, to))) {
      await this.move({ kind, from: to, to: from });
      return true;
    }
    // Both ends exist if a move between volumes stopped after the copy, or if the user has made `from` anew.
    const stopped = await this.holdsOnly(from, contents ?? (await this.surveyWithHashes(to, stat)));
    if (stopped) await this.fillIn(to, from);
    if (stopped || kind === 'purge') await files.remove(to);
    return stopped;
  }

  private async fillIn(whole: Resource, part: Resource): Promise<void> {
    const stat = await this.files.stat(part);
    if (!stat) return this.copy(whole, part);
    if (stat.type !== 'directory' || (await this.files.stat(whole))?.type !== 'directory') return;
    for (const { name } of await this.files.readDirectory(whole)) {
      await this.fillIn(joinResource(whole, name), joinResource(part, name));
    }
  }

  private async surveyWithHashes(origin: Resource, stat: Stat): Promise<Surveyed[]> {
    return (await new View(this.files).survey(origin, { stat, origin }, { hashed: true })) ?? [];
  }

  private async holdsOnly(resource: Resource, contents: readonly Surveyed[]): Promise<boolean> {
    const view = new View(this.files);
    const entry = await view.at(resource);
    return !entry || !(await view.newIn(resource, await view.survey(resource, entry), contents));
  }

  private async writeNew(path: Resource, bytes: Buffer, mode?: number): Promise<void> {
    const temporary = this.temporaryBeside(path);
    await this.files.writeFile(temporary, bytes, mode);
    if (mode !== undefined) await this.files.setAttributes(temporary, { mode });
    await this.files.rename(temporary, path);
  }

  private async copy(from: Resource, to: Resource, signal?: AbortSignal): Promise<void> {
    const temporary = this.temporaryBeside(to);
    await this.files.copy(from, temporary, signal);
    if (await this.files.stat(to)) throw changedMeanwhile(to);
    await this.files.rename(temporary, to);
  }

  /** False if the two are on different volumes. */
  private async renamed(from: Resource, to: Resource): Promise<boolean> {
    try {
      await this.files.rename(from, to);
      return true;
    } catch (error) {
      if (codeOf(error) === 'UNSUPPORTED') return false;
      if (codeOf(error) !== 'DENIED' || !to.startsWith(this.keptFolder)) throw error;
      throw new GatewayError(
        'DENIED',
        `${from} cannot be removed: the system denies permission. Ask the user to grant it.`,
      );
    }
  }

  private async makeFolder(path: Resource, mode: number | undefined): Promise<void> {
    await this.files.createDirectory(path);
    if (mode !== undefined) await this.files.setAttributes(path, { mode });
  }

  private async keep(resource: Resource, bytes: Buffer): Promise<void> {
    await this.makeKeptFolder();
    await this.files.writeFile(resource, bytes, 0o600);
  }

  private makeKeptFolder(): Promise<void> {
    return (this.keptFolderMade ??= this.files.createDirectory(this.keptFolder));
  }

  private bothForms(): [Resource, Resource] {
    return [joinResource(this.keptFolder, 'before'), joinResource(this.keptFolder, 'after')];
  }

  private temporaryBeside(resource: Resource): Resource {
    return joinResource(resource, `../.${this.id}.tmp`);
  }
}
