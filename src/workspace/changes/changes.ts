import { randomInt } from 'node:crypto';
import { Editor } from '../../ports/editor';
import { codeOf, GatewayError } from '../../ports/errors';
import { Listeners } from '../../ports/events';
import { FileSystem } from '../../ports/file-system';
import { Host } from '../../ports/host';
import { originOf, relativeWithin, type Resource } from '../../ports/resource';
import { inject, service } from '../../ports/token';
import type { Access } from '../access';
import { ownerKeyOf } from '../ids';
import type { Located } from '../paths';
import { Workspaces } from '../workspaces';
import { HARD_LINKED } from './claim';
import { History } from './history';
import { Journal } from './journal';
import { Locks } from './locks';
import type { Change, ChangedFile, Operation, PastChange } from './operation';
import { Plan, type Spot } from './plan';
import { pathsOf, planOperations } from './plan-operations';
import { UndoPlanner } from './plan-undo';
import type { RecordedPath } from './steps';
import { Transactions } from './transactions';
import { View } from './view';

const ID_LENGTH = 9;

interface Request {
  readonly access: Access;
  /** The workspace whose window an undo is sent to. */
  readonly workspaceId: string;
  readonly paths: readonly Located[];
  readonly signal?: AbortSignal;
  readonly undoes?: string;
  readonly fill: (plan: Plan) => Promise<readonly ChangedFile[]>;
}

/** The one way to write to a workspace. A change is made wholly or not at all, and can be undone. */
@service()
export class Changes {
  private readonly locks: Locks;
  private readonly applied = new Listeners<Change>();
  /** Fires after each change that this gateway made, before its call returns. */
  readonly onApplied = this.applied.add;

  constructor(
    @inject(FileSystem) private readonly files: FileSystem,
    @inject(Editor) private readonly editor: Editor,
    @inject(Host) private readonly host: Host,
    private readonly workspaces: Workspaces,
    private readonly journal: Journal,
    private readonly history: History,
    private readonly transactions: Transactions,
  ) {
    this.locks = new Locks(journal.pendingFolder, (id, record) => transactions.recover(id, record));
  }

  /** Takes back what a crash left half done. Runs when the gateway starts. */
  async recover(): Promise<void> {
    await this.locks.recoverAll(async ({ provided }) => {
      const origins = (await this.workspaces.list({ audience: 'agent' })).map(({ root }) =>
        originOf(root).toLowerCase(),
      );
      return provided.every((resource) => origins.includes(originOf(resource)));
    });
    this.journal.trim();
  }

  /** A dry run makes every check, and gives the same files and diffs. */
  async apply(
    operations: readonly Operation[],
    { dryRun = false, signal }: { dryRun?: boolean; signal?: AbortSignal } = {},
  ): Promise<Change> {
    const ends = operations.map((operation) => ({ kind: operation.kind, ...pathsOf(operation) }));
    const first = ends[0]?.path;
    if (!first) return { id: '', files: [] };
    for (const { kind, path, from } of ends) refuseReadOnly(path, kind === 'move' ? from : undefined);
    const { access, workspace } = first;
    const paths = ends.flatMap(({ path, from }) => (from ? [path, from] : [path]));
    const fill = (plan: Plan): Promise<ChangedFile[]> => planOperations(plan, operations, signal);
    const request = { access, workspaceId: workspace.id, paths, signal, fill };
    if (dryRun) return { id: '', files: await fill(await this.emptyPlan('', request)) };
    return this.make(request).catch(async (error: unknown) => {
      // Deleting for good is how a full disk is freed, so it must not need room in the journal.
      const [only, more] = operations;
      if (codeOf(error) !== 'NO_SPACE' || more || only?.kind !== 'delete' || !only.permanent) throw error;
      const id = newId(workspace.id);
      const files = await fill(await this.emptyPlan(id, request));
      await this.files.remove(first.resource);
      return this.announce({ id, files });
    });
  }

  /** The changes that the caller may know of, newest first. */
  list(access: Access): Promise<PastChange[]> {
    return this.history.list(access);
  }

  /** Takes a change back, by a new change. */
  async undo(changeId: string, access: Access, { signal }: { signal?: AbortSignal } = {}): Promise<Change> {
    refuseReadOnly({ access });
    const { id, steps, files, wasOnce } = await this.history.undoing(changeId, access);
    const paths = files.flatMap(({ path, from }) => (from ? [path, from] : [path]));
    for (const path of paths) refuseReadOnly(path);
    const fill = async (plan: Plan): Promise<ChangedFile[]> => {
      if (await this.history.isUndone(id)) throw new GatewayError('CONFLICT', `${changeId} is already undone.`);
      await new UndoPlanner(plan, spotsAmong(paths), wasOnce).reverse(steps);
      return files.map((file) => ({
        ...file,
        unsaved: this.editor.document((file.from ?? file.path).resource)?.dirty ?? false,
      }));
    };
    const change = await this.make({ access, workspaceId: changeId, paths, signal, undoes: id, fill });
    // The undo's own record is all that a redo needs. If this fails, trimming tries again.
    await this.files.remove(this.journal.keptFolder(id)).catch(() => undefined);
    return change;
  }

  dispose(): Promise<void> {
    return this.locks.idle();
  }

  private async make(request: Request): Promise<Change> {
    const { access, paths, signal, undoes, fill } = request;
    const id = newId(request.workspaceId);
    const files = await this.locks.hold(id, await this.claimsFor(paths), signal, async (record) => {
      const plan = await this.emptyPlan(id, request);
      const files = await fill(plan).catch((error: unknown) => {
        record.discard();
        throw error;
      });
      const summary = {
        tool: access.tool,
        by: access.audience,
        files: files.map(({ action, path, from }) => ({ action, path: recorded(path), from: from && recorded(from) })),
        permanent: plan.actions.some(({ step }) => step.kind === 'purge'),
        undoes,
      };
      await this.transactions.run(id, record, plan, summary, signal);
      return files;
    });
    return this.announce({ id, files });
  }

  private announce(change: Change): Change {
    this.applied.notify(change);
    return change;
  }

  private async claimsFor(paths: readonly Located[]): Promise<Resource[]> {
    const resources = [...new Set(paths.map(({ resource }) => resource))];
    for (const resource of resources) {
      if ((await this.files.stat(resource))?.identity) return [...resources, HARD_LINKED];
    }
    return resources;
  }

  private async emptyPlan(id: string, { access, paths, signal }: Request): Promise<Plan> {
    const workspaces = new Set([...(await this.workspaces.list(access)), ...paths.map(({ workspace }) => workspace)]);
    const roots = [this.host.stateFolder, ...[...workspaces].flatMap(({ root, opened }) => [root, opened])];
    const unsaved = this.editor.documents().filter(({ dirty }) => dirty);
    return new Plan(new View(this.files, unsaved, signal), id, this.journal.keptFolder(id), [...new Set(roots)]);
  }
}

/** Random, since it must differ from the ids of other windows and earlier runs. */
function newId(ownerId: string): string {
  return `${randomInt(36 ** ID_LENGTH)
    .toString(36)
    .padStart(ID_LENGTH, '0')}-${ownerKeyOf(ownerId)}`;
}

function refuseReadOnly(...paths: ({ access: Access } | undefined)[]): void {
  if (!paths.some((path) => path?.access.readOnly)) return;
  throw new GatewayError('DENIED', 'The gateway is in read-only mode. Only the user can change that.');
}

function recorded({ workspace, relative, resource, entry }: Located): RecordedPath {
  return { workspaceId: workspace.id, relative, resource, linked: resource !== entry };
}

/** The steps of a change lie in or above its paths, so their names and rules come from those. */
function spotsAmong(paths: readonly Located[]): (resource: Resource) => Spot {
  const roots = [...new Set(paths.map(({ workspace }) => workspace.root))];
  const all = [...new Set(paths.map(({ rules }) => rules))];
  const rules: Spot['rules'] = {
    denies: (resource) => all.some((one) => one.denies(resource)),
    mayDenyWithin: (folder) => all.some((one) => one.mayDenyWithin(folder)),
  };
  return (resource) => {
    if (rules.denies(resource)) {
      throw new GatewayError(
        'DENIED',
        "The change includes a path that is off limits by the user's settings. Leave it.",
      );
    }
    return { resource, rules, name: roots.map((root) => relativeWithin(root, resource)).find(Boolean) ?? resource };
  };
}
