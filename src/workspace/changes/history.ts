import { GatewayError } from '../../ports/errors';
import { relativeWithin } from '../../ports/resource';
import { service } from '../../ports/token';
import type { Access } from '../access';
import { ownerKeyOf } from '../ids';
import { Paths, type Located } from '../paths';
import { Workspaces } from '../workspaces';
import { Journal, type Filed } from './journal';
import type { ChangedFile, PastChange } from './operation';
import { pace } from './pace';
import type { RecordedPath, Step, Summary } from './steps';
import type { WasOnce } from './view';

const PATHS_LISTED = 10;
const OPPOSITE = { created: 'deleted', deleted: 'created', modified: 'modified', moved: 'moved' } as const;

/** What an undo has to do. */
export interface Undoing {
  readonly id: string;
  readonly steps: readonly Step[];
  /** What will become of each file. */
  readonly files: readonly ChangedFile[];
  readonly wasOnce: WasOnce;
}

/** The journal, as far as a caller may see it. */
@service()
export class History {
  constructor(
    private readonly journal: Journal,
    private readonly workspaces: Workspaces,
    private readonly paths: Paths,
  ) {}

  async list(access: Access): Promise<PastChange[]> {
    const named = (access.workspaceId ?? access.defaultWorkspace) && (await this.workspaces.of(access));
    const [all, reach] = await Promise.all([this.journal.list(), this.reachOf(access)]);
    const states = statesOf(all);
    const changes: PastChange[] = [];
    for (const filed of all) {
      const summary = await reach(filed);
      const { files = [], tool = '', by = 'agent', permanent } = summary ?? {};
      const workspaceId = files[0]?.path.workspaceId;
      const isIn = (path?: RecordedPath): boolean => !named || path?.workspaceId === named.id;
      if (workspaceId === undefined || !files.some(({ path, from }) => isIn(path) || isIn(from))) continue;
      changes.push({
        id: filed.id,
        time: new Date(filed.timeMs).toISOString(),
        tool,
        by,
        workspaceId,
        paths: files.slice(0, PATHS_LISTED).map(({ path }) => path.relative),
        totalPaths: files.length,
        undone: states.get(filed.id)?.undone ?? false,
        undoable: !permanent,
      });
      await pace();
    }
    return changes;
  }

  async undoing(id: string, access: Access): Promise<Undoing> {
    const all = await this.journal.list();
    const asked = all.find((filed) => filed.id === id);
    const state = statesOf(all).get(id);
    const recorded =
      asked && state && (await (await this.reachOf(access))(asked)) && (await this.journal.read(state.latest));
    if (!state || !recorded?.summary) {
      throw new GatewayError(
        'NOT_FOUND',
        `There is no change ${id}; the journal keeps 7 days or 2 GiB. See list_changes.`,
      );
    }
    const { latest, undone } = state;
    if (undone) throw new GatewayError('CONFLICT', `${id} is already undone. To make it again, undo ${latest.id}.`);
    if (recorded.summary.permanent)
      throw new GatewayError('UNSUPPORTED', `${id} was permanent, so nothing was kept to bring back.`);

    const files: ChangedFile[] = [];
    for (const { action, path, from } of recorded.summary.files.toReversed()) {
      const [to, back] = [await this.locate(path, access), from && (await this.locate(from, access))];
      files.push({ action: OPPOSITE[action], path: back ?? to, from: back && to, unsaved: false });
    }
    const steps = recorded.steps.map(({ step }) => step);
    return { id: latest.id, steps, files, wasOnce: this.contentsSince(all.slice(0, all.indexOf(latest) + 1)) };
  }

  async isUndone(id: string): Promise<boolean> {
    return (await this.journal.list()).some(({ undoes }) => undoes === id);
  }

  /** Gives a change's summary if the caller may know of it. */
  private async reachOf(access: Access): Promise<(filed: Filed) => Promise<Summary | undefined>> {
    const workspaces = await this.workspaces.list(access);
    const keys = new Set(workspaces.map(({ id }) => ownerKeyOf(id)));
    let top: Located | undefined;
    return async (filed) => {
      const summary = keys.has(ownerKeyOf(filed.id)) ? await this.journal.summaryOf(filed) : undefined;
      const paths = summary?.files.flatMap(({ path, from }) => (from ? [path, from] : [path])) ?? [];
      const home = workspaces.find(({ id }) => id === paths[0]?.workspaceId);
      if (!home) return paths.length === 0 ? summary : undefined;
      const { rules } = (top ??= await this.paths.locate('.', { ...access, workspaceId: home.id }));
      // An agent's own move may have come from another window. What a person did elsewhere is not for agents to know.
      const isPrivate = ({ resource }: RecordedPath): boolean =>
        summary?.by === 'person' &&
        access.audience === 'agent' &&
        workspaces.every(({ root }) => relativeWithin(root, resource) === undefined);
      return paths.some((path) => rules.denies(path.resource) || isPrivate(path)) ? undefined : summary;
    };
  }

  /** Checks the path afresh: settings, folders and links may all have changed. */
  private async locate({ workspaceId, relative, resource, linked }: RecordedPath, access: Access): Promise<Located> {
    const path = await this.paths.locate(relative, { ...access, workspaceId }, { follow: linked });
    if (path.resource === resource) return path;
    throw new GatewayError('CONFLICT', `${relative} leads elsewhere now. Undo the later changes first.`);
  }

  /** An edit that is undone leaves the old content with a new time. The edit's record knows the two belong together. */
  private contentsSince(later: readonly Filed[]): WasOnce {
    const known = new Set<string>();
    const unread = [...later];
    return async (mtimeMs, hash) => {
      while (!known.has(`${Math.round(mtimeMs)} ${hash}`)) {
        const filed = unread.pop();
        if (!filed) return false;
        for (const { step } of (await this.journal.read(filed))?.steps ?? []) {
          if (step.kind === 'write') known.add(`${Math.round(step.before.mtimeMs)} ${step.before.hash}`);
        }
      }
      return true;
    };
  }
}

/** Undos of undos make a chain. Its latest link holds what it takes to turn the change around once more. */
function statesOf(newestFirst: readonly Filed[]): Map<string, { latest: Filed; undone: boolean }> {
  const states = new Map<string, { latest: Filed; undone: boolean }>();
  for (const filed of newestFirst) {
    const state = states.get(filed.id) ?? { latest: filed, undone: false };
    states.set(filed.id, state);
    states.set(filed.undoes, { latest: state.latest, undone: !state.undone });
  }
  return states;
}
