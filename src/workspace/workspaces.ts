import { homedir } from 'node:os';
import nodePath from 'node:path';
import { pathToFileURL } from 'node:url';
import { Listeners, type Subscription } from '../ports/events';
import { FileSystem } from '../ports/file-system';
import { Host } from '../ports/host';
import { Roots, type Root } from '../ports/roots';
import { Settings } from '../ports/settings';
import { inject, service } from '../ports/token';
import type { Access } from './access';
import { keyOf } from './ids';
import { chooseWorkspace, distinct, type Workspace } from './workspace-choice';

/** A folder on the disk as a root. */
export function diskRoot(folder: string, name?: string): Root {
  const resource = nodePath.resolve(folder.replace(/^~(?=$|[\\/])/, () => homedir()));
  return { name: name ?? (nodePath.basename(resource) || resource), uri: pathToFileURL(resource).href, resource };
}

/** The folders that each audience reaches, kept current as folders and settings change. */
@service()
export class Workspaces {
  private lists: Partial<Record<Access['audience'], Promise<readonly Workspace[]>>> = {};
  private readonly changed = new Listeners();
  private readonly subscriptions: Subscription[];
  readonly onChange = this.changed.add;

  constructor(
    @inject(Roots) private readonly roots: Roots,
    @inject(Settings) private readonly settings: Settings,
    @inject(FileSystem) private readonly files: FileSystem,
    @inject(Host) private readonly host: Host,
  ) {
    const reset = (): void => {
      this.lists = {};
      this.changed.notify();
    };
    this.subscriptions = [roots.onChange(reset), settings.onChange(reset)];
  }

  list({ audience, neighbours }: Pick<Access, 'audience' | 'neighbours'>): Promise<readonly Workspace[]> {
    const own = (this.lists[audience] ??= this.load(audience));
    const lent = neighbours?.flatMap((neighbour) => neighbour.lent) ?? [];
    return lent.length === 0 ? own : own.then((workspaces) => distinct([...workspaces, ...lent]));
  }

  /** The workspace of a call that has no path to say so. */
  async of(access: Access): Promise<Workspace> {
    return chooseWorkspace(await this.list(access), access);
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async load(audience: Access['audience']): Promise<Workspace[]> {
    const extra = this.settings.current.extraRoots.map((folder) => diskRoot(folder));
    const others = audience === 'person' ? [...extra, ...(await this.machineRoots())] : extra;
    const all = await Promise.all([
      ...this.roots.list().map((root) => this.describe(root, 'workspace')),
      ...others.map((root) => this.describe(root, this.host.remote ? 'remote' : 'local')),
    ]);
    return distinct(all);
  }

  private async machineRoots(): Promise<Root[]> {
    const tops =
      process.platform === 'win32' ? Array.from('CDEFGHIJKLMNOPQRSTUVWXYZ', (drive) => `${drive}:\\`) : ['/'];
    const stats = await Promise.all(tops.map((top) => this.files.stat(top).catch(() => undefined)));
    return [diskRoot(homedir(), 'Home'), ...tops.filter((_, index) => stats[index]).map((top) => diskRoot(top))];
  }

  private async describe({ name, uri, resource }: Root, source: Workspace['source']): Promise<Workspace> {
    // A folder that cannot be resolved stays listed, and calls into it report why.
    const { resource: root } = await this.files.resolve(resource).catch(() => ({ resource }));
    // From the real folder alone, so that every window that opens it gives it the same id.
    const words = nodePath
      .basename(root)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? ['root'];
    const id = `${Array.from(words.join('-')).slice(0, 24).join('')}-${keyOf(root)}`;
    return { id, name, uri, source, opened: resource, root };
  }
}
