import nodePath from 'node:path';
import { GatewayError } from '../ports/errors';
import { FileSystem } from '../ports/file-system';
import { Host } from '../ports/host';
import { joinResource, nameOf, parentOf, relativeWithin, type Resource } from '../ports/resource';
import { Settings } from '../ports/settings';
import { inject, service } from '../ports/token';
import type { Access } from './access';
import { DenyRules } from './deny-rules';
import { notFound } from './look-alike';
import { chooseWorkspace, outside, relativeIn, workspaceHolding, type Workspace } from './workspace-choice';
import { Workspaces } from './workspaces';

/** A path that its caller may reach. */
export interface Located {
  readonly workspace: Workspace;
  /** From the workspace's top, with `/` between names; `.` is the top itself. Results show this. */
  readonly relative: string;
  /** What the path leads to, links resolved: the thing to read or write. */
  readonly resource: Resource;
  /** The name itself, which may be a link to `resource`: the thing to delete or rename. */
  readonly entry: Resource;
  /** Whether `resource` existed when the path was located. */
  readonly exists: boolean;
  readonly access: Access;
  /** For the entries below a folder, which a recursive operation must check too. */
  readonly rules: DenyRules;
}

export interface LocateOptions {
  /** Fail with `NOT_FOUND` if there is nothing at the path. */
  readonly mustExist?: boolean;
  /** False to mean a link itself, wherever it points. Default: true. */
  readonly follow?: boolean;
}

/** The one place that decides whether a caller may reach a path. */
@service()
export class Paths {
  private readonly rules = new WeakMap<readonly Workspace[], DenyRules>();

  constructor(
    private readonly workspaces: Workspaces,
    @inject(FileSystem) private readonly files: FileSystem,
    @inject(Settings) private readonly settings: Settings,
    @inject(Host) private readonly host: Host,
  ) {}

  /** Finds a relative or absolute path's workspace, and checks confinement and the deny rules. */
  async locate(path: string, access: Access, options: LocateOptions = {}): Promise<Located> {
    if (path.includes('\0')) throw new GatewayError('INVALID_INPUT', 'A path holds a NUL character. Remove it.');
    const all = await this.workspaces.list(access);
    const absolute = nodePath.isAbsolute(path) ? await this.underKnownName(path, all) : undefined;
    const workspace = chooseWorkspace(all, access, absolute);
    const relative = absolute
      ? relativeIn(workspace, absolute)
      : relativeWithin(workspace.root, joinResource(workspace.root, path));
    if (relative === undefined) throw outside(path, [workspace]);
    return this.check(workspace, relative, access, all, options);
  }

  /** Locates a path that a tool came upon below a folder, in that folder's workspace. */
  below(folder: Located, path: string, options?: LocateOptions): Promise<Located> {
    return this.locate(`${folder.relative}/${path}`, { ...folder.access, workspaceId: folder.workspace.id }, options);
  }

  /** Locates a resource that the editor or a language server named, in whichever workspace holds it. */
  async ofResource(resource: Resource, access: Access, options: LocateOptions = {}): Promise<Located> {
    const all = await this.workspaces.list(access);
    const known = await this.underKnownName(resource, all);
    const workspace = workspaceHolding(all, known);
    const relative = workspace && relativeIn(workspace, known);
    if (!workspace || relative === undefined) throw outside(resource, all);
    return this.check(workspace, relative, access, all, options);
  }

  private async check(
    workspace: Workspace,
    relative: string,
    access: Access,
    all: readonly Workspace[],
    { mustExist = false, follow = true }: LocateOptions,
  ): Promise<Located> {
    const rules = this.rulesFor(all, access);
    const written = joinResource(workspace.root, relative);
    const refuseIfDenied = (resource: Resource): void => {
      if (!rules.denies(resource)) return;
      throw new GatewayError('DENIED', `${relative} is off limits by the user's settings. Work without it.`);
    };
    refuseIfDenied(written);

    const target = follow ? await this.files.resolve(written) : undefined;
    const entry = target?.resource === written || relative === '.' ? written : await this.entryOf(written);
    const resource = target?.resource ?? entry;
    for (const reached of new Set([entry, resource])) {
      if (reached === written) continue;
      if (!all.some(({ root }) => relativeWithin(root, reached) !== undefined)) throw outside(relative, [workspace]);
      refuseIfDenied(reached);
    }

    const exists = target?.exists ?? (await this.files.stat(entry)) !== undefined;
    if (mustExist && !exists) throw await notFound(this.files, workspace.root, relative, rules);
    return { workspace, relative, resource, entry, exists, access, rules };
  }

  private async entryOf(resource: Resource): Promise<Resource> {
    return joinResource((await this.files.resolve(parentOf(resource))).resource, nameOf(resource));
  }

  /** An absolute path may reach a workspace through a link that the workspace was not opened by. */
  private async underKnownName(absolute: Resource, all: readonly Workspace[]): Promise<Resource> {
    if (workspaceHolding(all, absolute)) return absolute;
    const real = await this.files.resolve(absolute).catch(() => undefined);
    if (!real || !workspaceHolding(all, real.resource)) return absolute;
    const entry = await this.entryOf(absolute);
    return workspaceHolding(all, entry) ? entry : real.resource;
  }

  private rulesFor(all: readonly Workspace[], { audience, neighbours = [] }: Access): DenyRules {
    const build = (further?: DenyRules[]): DenyRules =>
      new DenyRules(this.settings.current.deny, all, audience === 'agent' ? this.host.stateFolder : undefined, further);
    const denying = neighbours.filter(({ limits }) => limits.deny.length > 0);
    if (denying.length > 0) {
      return build(denying.map(({ limits, workspaces }) => new DenyRules(limits.deny, workspaces, undefined)));
    }
    // The list is a new one whenever folders or settings change, so it is the cache's key.
    let rules = this.rules.get(all);
    if (!rules) {
      rules = build();
      this.rules.set(all, rules);
    }
    return rules;
  }
}
