import {
  FileSystem,
  GatewayError,
  Ids,
  inject,
  isOnDisk,
  service,
  Shells,
  Workspaces,
  type Access,
  type Located,
  type Workspace,
} from '../../src/sdk';
import { Execution, type Order } from './execution';
import { Tab } from './tab';

const MAX_TABS = 32;
/** A finished execution is let go after this time, or sooner, oldest first, when there are too many. */
const KEPT = { minutes: 30, count: 1000, bytes: 256 * 1024 * 1024 };

/** Where a command is to run. */
interface Target {
  readonly tabId?: string;
  readonly cwdPath?: Located;
}

/** This window's tabs and executions. A caller sees only those of the workspaces that it reaches. */
@service()
export class Tabs {
  private readonly tabs = new Map<string, Tab>();
  private readonly executions = new Map<string, Execution>();
  /** In the order of their ends. */
  private readonly finished = new Map<Execution, { tab: Tab; timer: NodeJS.Timeout }>();
  private finishedBytes = 0;

  constructor(
    @inject(Shells) private readonly shells: Shells,
    @inject(FileSystem) private readonly files: FileSystem,
    private readonly workspaces: Workspaces,
    private readonly ids: Ids,
  ) {}

  async list(access: Access): Promise<Tab[]> {
    const reached = access.workspaceId ? [await this.workspaces.of(access)] : await this.workspaces.list(access);
    return [...this.tabs.values()].filter(({ workspace }) => reached.some(({ id }) => id === workspace.id));
  }

  async tab(id: string, access: Access): Promise<Tab> {
    const tab = this.tabs.get(id);
    if (tab && (await this.reaches(access, tab.workspace)) && this.tabs.has(id)) return tab;
    throw new GatewayError('NOT_FOUND', `There is no tab ${id}. Use one from list_terminal_tabs, or name none.`);
  }

  async execution(id: string, access: Access): Promise<Execution> {
    const execution = this.executions.get(id);
    if (execution && (await this.reaches(access, execution.tab.workspace))) return execution;
    throw new GatewayError(
      'NOT_FOUND',
      `There is no execution ${id}. One is kept for up to ${KEPT.minutes} minutes after its end; list_terminal_tabs shows the latest.`,
    );
  }

  async open(title: string | undefined, cwdPath: Located | undefined, access: Access): Promise<Tab> {
    const workspace = cwdPath?.workspace ?? (await this.workspaces.of(access));
    const tab = this.add(workspace, (await this.folderOf(cwdPath)) ?? workspace.root, 'named', title);
    tab.shell.reveal();
    return tab;
  }

  async start(order: Omit<Order, 'cwd'>, { tabId, cwdPath }: Target, access: Access): Promise<Execution> {
    const cwd = await this.folderOf(cwdPath);
    // Nothing is awaited between choosing a free tab and filling it.
    const { tab, moveTo } = tabId
      ? { tab: await this.tab(tabId, access), moveTo: cwd }
      : this.freeTab(cwdPath?.workspace ?? (await this.workspaces.of(access)), cwd);
    const execution = new Execution(this.ids.next('run'), tab, { ...order, cwd: moveTo });
    this.executions.set(execution.id, execution);
    tab.enqueue(execution, () => this.checkFolder(moveTo ?? tab.shell.cwd));
    void execution.ended.then(() => this.keep(execution, tab));
    return execution;
  }

  async close(tab: Tab): Promise<void> {
    this.tabs.delete(tab.id);
    await tab.close();
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.tabs.values()].map((tab) => this.close(tab)));
    for (const execution of this.finished.keys()) this.forget(execution);
  }

  /** A person reaches the whole machine, so also the tabs of a folder that has since been closed. */
  private async reaches(access: Access, workspace: Workspace): Promise<boolean> {
    return access.audience === 'person' || (await this.workspaces.list(access)).some(({ id }) => id === workspace.id);
  }

  private freeTab(workspace: Workspace, cwd: string | undefined): { tab: Tab; moveTo?: string } {
    const own = [...this.tabs.values()].filter((tab) => tab.workspace.id === workspace.id);
    const main = own.find(({ role }) => role === 'default') ?? this.add(workspace, cwd ?? workspace.root, 'default');
    if (!main.isBusy) return { tab: main, moveTo: cwd };
    // The command starts where it would have, had the default tab been free.
    const moveTo = cwd ?? main.current?.cwd ?? main.shell.cwd;
    const spare = own.find(({ role, isBusy }) => role === 'spare' && !isBusy);
    return { tab: spare ?? this.add(workspace, moveTo, 'spare'), moveTo };
  }

  private add(workspace: Workspace, cwd: string, role: Tab['role'], title?: string): Tab {
    if (!isOnDisk(cwd))
      throw new GatewayError(
        'UNSUPPORTED',
        `${workspace.name} is not on a disk, so no shell can run in it. Use the file tools.`,
      );
    if (this.tabs.size >= MAX_TABS)
      throw new GatewayError(
        'TOO_LARGE',
        `A window has at most ${MAX_TABS} tabs. Close one with close_terminal_tab, or pass a tabId.`,
      );
    const id = this.ids.next('tab');
    const name = title?.trim() ? title : id;
    const tab = new Tab(id, name, workspace, this.shells.open({ title: name, cwd }), role);
    this.tabs.set(id, tab);
    return tab;
  }

  private async folderOf(path: Located | undefined): Promise<string | undefined> {
    if (!path || !isOnDisk(path.resource) || (await this.isFolder(path.resource))) return path?.resource;
    throw new GatewayError('INVALID_INPUT', `${path.relative} is not a folder. Give one as cwdPath.`);
  }

  private async checkFolder(cwd: string): Promise<void> {
    if (await this.isFolder(cwd)) return;
    throw new GatewayError('NOT_FOUND', `The tab's folder ${cwd} is gone, so the command did not run. Pass cwdPath.`);
  }

  private async isFolder(resource: string): Promise<boolean> {
    if ((await this.files.stat(resource))?.type === 'directory') return true;
    // A shell may have entered its folder through a link.
    const { resource: target } = await this.files.resolve(resource);
    return (await this.files.stat(target))?.type === 'directory';
  }

  private keep(execution: Execution, tab: Tab): void {
    const timer = setTimeout(() => this.forget(execution), KEPT.minutes * 60_000).unref();
    this.finished.set(execution, { tab, timer });
    this.finishedBytes += execution.heldBytes;
    for (const oldest of this.finished.keys()) {
      if (this.finished.size <= KEPT.count && this.finishedBytes <= KEPT.bytes) break;
      this.forget(oldest);
    }
  }

  private forget(execution: Execution): void {
    const kept = this.finished.get(execution);
    clearTimeout(kept?.timer);
    kept?.tab.forget(execution);
    this.finishedBytes -= execution.heldBytes;
    this.finished.delete(execution);
    this.executions.delete(execution.id);
  }
}
