import type { Declaration } from '../../kernel/define';
import { pathRequestsIn } from '../../kernel/path-argument';
import type { Caller } from '../../kernel/policy';
import { codeOf, GatewayError } from '../../ports/errors';
import { isOnDisk } from '../../ports/resource';
import type { Limits, Neighbour } from '../../workspace/access';
import { ownerKeyOf } from '../../workspace/ids';
import { chooseWorkspace, distinct, type Workspace } from '../../workspace/workspace-choice';
import type { WindowFacts } from './records';

/** Where a call runs, and the other windows whose limits bind it. */
export interface Placement {
  readonly window: WindowFacts;
  readonly neighbours: Neighbour[];
}

export interface Question {
  readonly declaration: Pick<Declaration, 'routeBy'>;
  /** The arguments as `parseInput` leaves them. */
  readonly input: Record<string, unknown>;
  readonly caller: Caller;
  /** Whether a window with these limits would allow the call. */
  readonly allows: (limits: Limits) => boolean;
  /** An absolute path with its links resolved. */
  readonly realPath: (path: string) => Promise<string>;
}

/** Decides which window runs a call. The answer never depends on which one holds the port, or has the focus. */
export class Plan {
  /** An editor comes before a headless gateway, since it has the unsaved text; then the oldest, which stays the same. */
  private readonly windows: WindowFacts[];
  private readonly workspaces: Workspace[];

  constructor(windows: readonly WindowFacts[]) {
    this.windows = windows.toSorted(
      (a, b) => Number(b.hasEditor) - Number(a.hasEditor) || a.started - b.started || (a.key < b.key ? -1 : 1),
    );
    const all = this.windows.flatMap(({ workspaces }) => workspaces);
    this.workspaces = distinct([...all.filter(isOpened), ...all]);
  }

  async place(question: Question): Promise<Placement> {
    const { declaration, input, caller } = question;
    const id = input[declaration.routeBy ?? ''];
    if (typeof id === 'string' && /-[a-z\d]{4}$/.test(id)) return this.byId(id, question);

    const touched = await this.workspacesOfPaths(question);
    const workspaceId = input.workspaceId as string | undefined;
    const withFolders = this.windows.filter(({ workspaces }) => workspaces.some(isOpened));
    // A call that names nothing may not need a workspace at all. The window knows, and asks if it does.
    const only = withFolders.length > 1 ? undefined : (withFolders[0] ?? this.windows[0]);
    if (touched.length === 0 && !workspaceId && !caller.workspace) {
      if (only) return this.inWindow(only);
      // The id is mistyped. To ask for a workspace would mislead, and most tools that take an id accept none.
      if (typeof id === 'string') return this.byId(id, question);
    }

    const target =
      touched.at(-1) ?? chooseWorkspace(this.workspaces, { workspaceId, defaultWorkspace: caller.workspace });
    const placement = this.inWorkspace(target, touched);
    // Files that are read side by side must each show their unsaved text, which only their own window has.
    if (
      placement.neighbours.some(({ lent }) => lent.length > 0) &&
      pathRequestsIn(input).some(({ request }) => request.settled)
    ) {
      const ids = distinct(touched).map(({ id }) => id);
      throw new GatewayError(
        'UNSUPPORTED',
        `The paths are in several windows (${ids.join(', ')}). Make a call for each.`,
      );
    }
    return placement;
  }

  /** Every window, for a call whose results are merged. The window of the caller's own workspace comes first. */
  everywhere({ workspace: wanted }: Caller): Placement[] {
    const isHome = ({ workspaces }: WindowFacts): number =>
      Number(workspaces.some(({ id, name, opened }) => [id, name, opened].includes(wanted ?? '')));
    return this.windows.toSorted((a, b) => isHome(b) - isHome(a)).map((window) => this.inWindow(window));
  }

  private byId(id: string, { allows }: Question): Placement {
    const key = ownerKeyOf(id);
    const window = this.windows.find((candidate) => candidate.key === key);
    if (window) return this.inWindow(window);
    const workspace = this.workspaces.find((candidate) => ownerKeyOf(candidate.id) === key);
    if (!workspace) {
      throw new GatewayError('NOT_FOUND', `No open window knows ${id}; its window may have closed. Check the id.`);
    }
    // A workspace's change may have moved files from any other, and its id does not say which.
    const reachable = this.workspaces.filter(
      (other) => isOnDisk(other.root) && this.holdersOf(other).every(({ limits }) => allows(limits)),
    );
    return this.inWorkspace(workspace, reachable);
  }

  private async workspacesOfPaths({ input, caller, realPath }: Question): Promise<Workspace[]> {
    const found: Workspace[] = [];
    for (const { request } of pathRequestsIn(input)) {
      const workspaceId = (input[request.options.workspaceArgument ?? ''] ?? input.workspaceId) as string | undefined;
      const choose = (path: string): Workspace =>
        chooseWorkspace(this.workspaces, { workspaceId, defaultWorkspace: caller.workspace }, path);
      try {
        found.push(choose(request.text));
      } catch (error) {
        if (codeOf(error) !== 'OUTSIDE_WORKSPACE') throw error;
        try {
          found.push(choose(await realPath(request.text)));
        } catch {
          if (!request.settled) throw error;
        }
      }
    }
    return found;
  }

  /** A folder that is open twice is bound by both windows' limits, whichever runs the call. */
  private inWorkspace(target: Workspace, others: readonly Workspace[]): Placement {
    const [window] = this.holdersOf(target) as [WindowFacts];
    const touched = distinct([target, ...others]);
    const neighbours = this.windows.flatMap((other): Neighbour[] => {
      const shared = touched.filter((workspace) => this.holdersOf(workspace).includes(other));
      if (other === window || shared.length === 0) return [];
      const lent = shared.filter((workspace) => !has(window, workspace));
      const remote = lent.find(({ root }) => !isOnDisk(root));
      if (remote) {
        const cause = `${remote.id} is in another window, and not on the disk.`;
        throw new GatewayError('UNSUPPORTED', `${cause} Read from it in one call, and write in another.`);
      }
      return [{ limits: other.limits, workspaces: other.workspaces, lent }];
    });
    return { window, neighbours };
  }

  private inWindow(window: WindowFacts): Placement {
    const twins = new Set(window.workspaces.filter(isOpened).flatMap((workspace) => this.holdersOf(workspace)));
    twins.delete(window);
    return { window, neighbours: [...twins].map(({ limits, workspaces }) => ({ limits, workspaces, lent: [] })) };
  }

  /** The windows that opened the folder; if none did, those that have it as an extra root. */
  private holdersOf({ root, source }: Workspace): WindowFacts[] {
    return this.windows.filter(({ workspaces }) =>
      workspaces.some((own) => own.root === root && (source !== 'workspace' || isOpened(own))),
    );
  }
}

function isOpened({ source }: Workspace): boolean {
  return source === 'workspace';
}

function has({ workspaces }: WindowFacts, { root }: Workspace): boolean {
  return workspaces.some((own) => own.root === root);
}
