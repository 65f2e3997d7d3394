import { codeOf, GatewayError } from '../../ports/errors';
import { Listeners } from '../../ports/events';
import { FileSystem } from '../../ports/file-system';
import { Languages, notReady, TYPESCRIPT, type FileChange, type LanguageDocument } from '../../ports/languages';
import type { Resource } from '../../ports/resource';
import { inject, service } from '../../ports/token';
import type { Access } from '../access';
import { Paths, type Located } from '../paths';
import type { Workspace } from '../workspace-choice';
import { Workspaces } from '../workspaces';
import { Sources, type Source } from './sources';
import { importWords, isInProject, shapesProjects } from './typescript';
import { inBatches, Turns, unlessAborted, until } from './waiting';

/** Past this many changed files, a restart is quicker than telling the server of each. */
const MAX_CHANGES_TOLD = 100;
const DELETION_WAIT_MS = 2000;
const MAX_TRIES = 3;

/** A file that its language server has open. */
export interface Subject {
  readonly path: Located;
  readonly source: Source;
  readonly document: LanguageDocument;
  readonly family: string | undefined;
}

/** One call's use of the language servers, which have heard of every change made before it began. */
export interface Inquiry {
  readonly signal: AbortSignal;
  readonly access: Access;
  /** The workspace of the call. */
  readonly workspace: Workspace;
  /** The workspaces whose files may refer to each other. */
  readonly scope: readonly Workspace[];
  readonly languages: Languages;
  readonly sources: Sources;
  readonly paths: Paths;
  open(path: Located): Promise<Subject>;
  /** Gives the server a file that the caller may not see. False if it is gone, or too large. */
  load(file: Resource): Promise<boolean>;
  /** Whether a loaded TypeScript project holds the file. */
  isInProject(file: Resource): Promise<boolean>;
  /** Keeps other calls from opening files in bulk meanwhile. */
  alone<T>(work: () => Promise<T>): Promise<T>;
}

/** The files, and the words in any file, that a result was worked out from. */
export interface Grounds {
  readonly files: readonly Located[];
  readonly words?: readonly string[];
}

interface InquiryOptions<T> {
  readonly signal: AbortSignal;
  readonly access: Access;
  /** Starts again if these, or a project's settings, changed during the work, as edits must not rest on old text. */
  readonly restsOn?: (result: T) => Grounds;
  /** For a call that has used some of its time already. */
  readonly withinMs?: number;
}

/** Keeps the language servers in step with the disk, and puts a deadline on questions to them. */
@service()
export class Analysis {
  /** How long a call waits for a server. */
  patienceMs = 45_000;
  private readonly looking = new Turns();
  private readonly telling = new Turns();
  private readonly bulk = new Turns();
  private readonly untold = new Map<Resource, FileChange>();
  private readonly noticed = new Listeners<Resource>();
  private members = { asOf: '', known: new Set<Resource>() };

  constructor(
    @inject(Languages) private readonly languages: Languages,
    @inject(FileSystem) private readonly files: FileSystem,
    private readonly sources: Sources,
    private readonly workspaces: Workspaces,
    private readonly paths: Paths,
  ) {}

  /** Runs work that only asks, and so can be run again if a server dies under it. */
  async inquire<T>(
    at: Located | undefined,
    options: InquiryOptions<NoInfer<T>>,
    work: (inquiry: Inquiry) => Promise<T>,
  ): Promise<T> {
    const deadline = new AbortController();
    const late = (): void => deadline.abort(notReady('The language server is still loading, or is stuck.'));
    const cancel = (): void => deadline.abort(options.signal.reason);
    const timer = setTimeout(late, Math.min(this.patienceMs, options.withinMs ?? Infinity));
    options.signal.addEventListener('abort', cancel);
    try {
      options.signal.throwIfAborted();
      const workspace = at?.workspace ?? (await this.workspaces.of(options.access));
      const inquiry = await this.begin(workspace, options.access, deadline.signal);
      return await unlessAborted(this.attempt(inquiry, options.restsOn, work), deadline.signal);
    } finally {
      clearTimeout(timer);
      options.signal.removeEventListener('abort', cancel);
    }
  }

  private async attempt<T>(
    inquiry: Inquiry,
    restsOn: InquiryOptions<T>['restsOn'],
    work: (inquiry: Inquiry) => Promise<T>,
  ): Promise<T> {
    for (let tries = 1; tries <= MAX_TRIES; tries++) {
      const changed = new Set<Resource>();
      const watching = this.noticed.add((resource) => changed.add(resource));
      try {
        await this.look(inquiry);
        changed.clear();
        await this.catchUp(inquiry);
        const result = await work(inquiry);
        if (restsOn) await this.look(inquiry);
        if (!restsOn || !(await this.undermines(changed, restsOn(result), inquiry))) return result;
      } catch (error) {
        if (codeOf(error) !== 'UNAVAILABLE' || tries > 1) throw error;
      } finally {
        watching.dispose();
      }
    }
    throw new GatewayError('CONFLICT', 'Files kept changing meanwhile. Call again when they are still.');
  }

  /** Other files may change at will, or no rename would ever finish beside a busy agent or a watch build. */
  private async undermines(
    changed: ReadonlySet<Resource>,
    { files, words = [] }: Grounds,
    { scope }: Inquiry,
  ): Promise<boolean> {
    if (changed.size === 0) return false;
    const bearing = [...files.map((file) => this.sources.nameOf(file)), ...(await this.sources.holding(words, scope))];
    return bearing.some((name) => changed.has(name)) || [...changed].some(shapesProjects);
  }

  private async begin(workspace: Workspace, access: Access, signal: AbortSignal): Promise<Inquiry> {
    const { languages, sources, paths } = this;
    const all = await this.workspaces.list({ audience: 'agent' });
    const scope = all.filter(({ source, root }) => source === 'workspace' || root === workspace.root);
    sources.keepOnly(all);
    const openLatest = async (name: Resource, tries = 1): Promise<Pick<Subject, 'source' | 'document'>> => {
      signal.throwIfAborted();
      const source = await sources.read(name);
      try {
        return { source, document: await languages.open(source, signal) };
      } catch (error) {
        if (codeOf(error) !== 'NOT_READY' || tries === MAX_TRIES) throw error;
        // The editor never reaches a text that has been replaced since it was read.
        await this.look({ scope });
        return openLatest(name, tries + 1);
      }
    };
    const open = async (path: Located): Promise<Subject> => {
      const { source, document } = await openLatest(sources.nameOf(path));
      return { path, source, document, family: languages.familyOf(source.resource) };
    };
    const load = async (file: Resource): Promise<boolean> => {
      try {
        await openLatest(file);
        return true;
      } catch (error) {
        if (['NOT_FOUND', 'TOO_LARGE', 'NO_PROVIDER', 'DENIED'].includes(codeOf(error) ?? '')) return false;
        throw error;
      }
    };
    const alone = <T>(work: () => Promise<T>): Promise<T> => this.bulk.take(() => unlessAborted(work(), signal));
    const isInProject = (file: Resource): Promise<boolean> => this.isInProject(file);
    return { signal, access, workspace, scope, languages, sources, paths, open, load, alone, isInProject };
  }

  private async isInProject(file: Resource): Promise<boolean> {
    const asOf = `${this.sources.generation} ${this.languages.turnover}`;
    if (this.members.asOf !== asOf) this.members = { asOf, known: new Set() };
    const { known } = this.members;
    if (!known.has(file) && (await isInProject(this.languages.typescript, file))) known.add(file);
    return known.has(file);
  }

  private look({ scope }: Pick<Inquiry, 'scope'>): Promise<void> {
    return this.looking.take(async () => {
      for (const change of await this.sources.changes(scope)) {
        const stillNew = change.kind === 'changed' && this.untold.get(change.resource)?.kind === 'created';
        this.untold.set(change.resource, stillNew ? { ...change, kind: 'created' } : change);
        this.noticed.notify(change.resource);
      }
    });
  }

  private async catchUp(inquiry: Inquiry): Promise<void> {
    await this.telling.take(async () => {
      const changes = [...this.untold.values()];
      if (changes.length > 0) await unlessAborted(this.tell(changes, inquiry), inquiry.signal);
      for (const change of changes)
        if (this.untold.get(change.resource) === change) this.untold.delete(change.resource);
    });
  }

  /** A server's own watchers lag, so each changed file is opened in it, which it must heed at once. */
  private async tell(changes: readonly FileChange[], inquiry: Inquiry): Promise<void> {
    const { languages } = this;
    const many = changes.length > MAX_CHANGES_TOLD;
    const typescriptWasRunning = languages.isRunning(TYPESCRIPT);
    await languages.notify(changes);
    if (many && typescriptWasRunning) await languages.typescript.restart();
    const stale = changes.filter(({ resource, kind }) => {
      const family = languages.familyOf(resource);
      if (kind === 'deleted' || family === undefined) return false;
      return languages.isOpen(resource) || (!many && languages.isRunning(family));
    });
    // A file that the editor shows in another encoding spoils only the calls about itself.
    await inBatches(stale, 8, ({ resource }) =>
      inquiry.load(resource).catch((error: unknown) => {
        if (codeOf(error) === 'UNSUPPORTED') return false;
        throw error;
      }),
    );
    if (typescriptWasRunning && !many && (await this.outdatesProjects(changes, inquiry))) {
      await languages.typescript.reloadProjects();
    }
  }

  /** tsserver remembers what an import resolved to, or that it did not, until its watchers say otherwise. */
  private async outdatesProjects(changes: readonly FileChange[], { scope, signal }: Inquiry): Promise<boolean> {
    const { languages } = this;
    const isTypeScript = (file: Resource): boolean => languages.familyOf(file) === TYPESCRIPT;
    const moved = changes.filter(({ resource, kind }) => kind !== 'changed' && isTypeScript(resource));
    for (const { resource, kind } of moved) {
      const isForgotten = async (): Promise<boolean> =>
        !(await isInProject(languages.typescript, resource)) || (await this.files.stat(resource)) !== undefined;
      if (kind === 'deleted' && !(await until(isForgotten, DELETION_WAIT_MS, signal, 25))) return true;
    }
    if (changes.some(({ resource }) => shapesProjects(resource))) return true;
    const files = moved.map(({ resource }) => resource);
    const importers = await this.sources.mentioning(files.flatMap(importWords), scope);
    return importers.some((file) => isTypeScript(file) && (files.length > 1 || file !== files[0]));
  }
}
