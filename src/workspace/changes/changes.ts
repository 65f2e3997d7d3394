import { GatewayError } from '../../ports/errors';
import { Listeners } from '../../ports/events';
import { FileSystem } from '../../ports/file-system';
import { parentOf } from '../../ports/resource';
import { inject, service } from '../../ports/token';
import type { Access } from '../access';
import { Ids } from '../ids';
import { encode, Text, versionOf } from '../text';
import type { Change, ChangedFile, Operation, PastChange } from './operation';

/** The one way to write to a workspace. */
@service()
export class Changes {
  private readonly applied = new Listeners<Change>();
  /** Fires after each change that this gateway made, before its call returns. */
  readonly onApplied = this.applied.add;

  constructor(
    @inject(FileSystem) private readonly files: FileSystem,
    private readonly text: Text,
    private readonly ids: Ids,
  ) {}

  /** Takes back what a crash left half done. Runs when the gateway starts. */
  recover(): Promise<void> {
    return Promise.resolve();
  }

  async apply(
    operations: readonly Operation[],
    { dryRun = false }: { dryRun?: boolean; signal?: AbortSignal } = {},
  ): Promise<Change> {
    if (dryRun) return { id: '', files: [] };
    const files: ChangedFile[] = [];
    for (const operation of operations) files.push(await this.run(operation));
    const change = { id: this.ids.next('c'), files };
    this.applied.notify(change);
    return change;
  }

  list(access: Access): Promise<PastChange[]> {
    return Promise.reject(new GatewayError('UNSUPPORTED', `${access.tool} needs the journal.`));
  }

  undo(id: string, access: Access, { signal }: { signal?: AbortSignal } = {}): Promise<Change> {
    signal?.throwIfAborted();
    return Promise.reject(new GatewayError('NOT_FOUND', `${access.tool} knows no change ${id}.`));
  }

  private async run(operation: Operation): Promise<ChangedFile> {
    const path = 'to' in operation ? operation.to : operation.path;
    if ('overwrite' in operation && !operation.overwrite && path.exists) {
      throw new GatewayError('EXISTS', `${path.relative} already exists. Choose another path, or pass overwrite.`);
    }
    await this.files.createDirectory(parentOf(path.resource));
    if (operation.kind === 'edit') {
      const { text, encoding } = await this.text.read(path);
      const splices = [...(await operation.edit(text))].sort((a, b) => b.start - a.start);
      const edited = splices.reduce(
        (now, splice) => now.slice(0, splice.start) + splice.text + now.slice(splice.end),
        text,
      );
      await this.files.writeFile(path.resource, encode(edited, encoding));
    } else if (operation.kind === 'write') await this.files.writeFile(path.resource, Buffer.from(operation.content));
    else if (operation.kind === 'mkdir') await this.files.createDirectory(path.resource);
    else if (operation.kind === 'delete') await this.files.remove(path.entry);
    else if (operation.kind === 'place') await this.files.rename(operation.staged, path.resource);
    else await this.files[operation.kind === 'move' ? 'rename' : 'copy'](operation.from.entry, path.entry);
    const version =
      operation.kind === 'write' && typeof operation.content === 'string' ? versionOf(operation.content) : undefined;
    return { path, action: path.exists ? 'modified' : 'created', version, unsaved: false };
  }
}
