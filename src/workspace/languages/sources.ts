import { Editor } from '../../ports/editor';
import { GatewayError } from '../../ports/errors';
import { FileSystem } from '../../ports/file-system';
import { Languages, type FileChange, type SourceFile } from '../../ports/languages';
import { isOnDisk, joinResource, relativeWithin, type Resource } from '../../ports/resource';
import { inject, service } from '../../ports/token';
import type { Located } from '../paths';
import { decodeInSlices, detectEncoding } from '../text';
import { Ripgrep } from '../walk';
import { workspaceHolding, type Workspace } from '../workspace-choice';
import { listSources } from './source-list';
import { SourceText } from './source-text';
import { SourceTree } from './source-tree';

/** tsserver treats a larger file that is not open as empty, and no server is quick on one. */
const MAX_SOURCE_BYTES = 4 * 1024 * 1024;
const MAX_CACHED_UNITS = 16 * 1024 * 1024;
const MAX_CACHED_SEARCHES = 200;
const PROJECT_FILE = /\.(json|toml|ya?ml|mod|cfg|ini|lock)$/;

export interface Source extends SourceFile {
  readonly lines: SourceText;
}

/**
 * The workspaces' source files, under the names that language servers know them by. It applies no deny rules:
 * whatever is shown to a caller goes through `Paths` first.
 */
@service()
export class Sources {
  private readonly trees = new Map<Resource, { workspace: Workspace; tree: SourceTree }>();
  private readonly texts = new Map<Resource, Source>();
  private readonly searches = new Map<string, Promise<Resource[]>>();
  private cachedUnits = 0;
  /** Grows with each batch of changes. */
  generation = 0;

  constructor(
    @inject(Languages) private readonly languages: Languages,
    @inject(FileSystem) private readonly files: FileSystem,
    @inject(Editor) private readonly editor: Editor,
    private readonly ripgrep: Ripgrep,
  ) {}

  nameOf({ workspace, resource }: Pick<Located, 'workspace' | 'resource'>): Resource {
    // An editor knows a folder as it was opened, and would take the real path for another file.
    const relative = this.editor.present ? relativeWithin(workspace.root, resource) : undefined;
    return relative === undefined ? resource : joinResource(workspace.opened, relative);
  }

  /** The text that the user sees. */
  async read(name: Resource): Promise<Source> {
    const { real, tree } = this.place(name);
    const unsaved = this.editor.document(real);
    const cached = this.texts.get(name);
    if (cached && !unsaved?.dirty) return cached;

    const generation = this.generation;
    await tree?.follow(real);
    const file = await this.files.open(real);
    try {
      if (file.stat.size > MAX_SOURCE_BYTES) {
        throw new GatewayError('TOO_LARGE', `${name} is over the language tools' limit of 4 MiB. Use search_text.`);
      }
      const bytes = await file.read(0, file.stat.size);
      const encoding = detectEncoding(bytes);
      const text = unsaved?.dirty ? unsaved.text() : await decodeInSlices(bytes.subarray(encoding.bomLength), encoding);
      const source = { resource: name, text, encoding: encoding.name, lines: new SourceText(text) };
      if (tree?.has(real) && !unsaved?.dirty && generation === this.generation) this.remember(source);
      return source;
    } finally {
      await file.close();
    }
  }

  /** What changed on the disk in these workspaces since the last call. Calls must not overlap. */
  async changes(workspaces: readonly Workspace[]): Promise<FileChange[]> {
    const matters = (file: string): boolean => this.languages.familyOf(file) !== undefined || PROJECT_FILE.test(file);
    const all: FileChange[] = [];
    for (const workspace of workspaces.filter(({ root }) => isOnDisk(root))) {
      const { root } = workspace;
      const tree = this.trees.get(root)?.tree ?? new SourceTree(root, this.ripgrep, matters);
      this.trees.set(root, { workspace, tree });
      for (const { resource, kind } of await tree.changes()) {
        const name = this.nameOf({ workspace, resource });
        all.push({ resource: name, kind });
        this.texts.delete(name);
        this.searches.clear();
        this.generation++;
      }
    }
    return all;
  }

  /** Like `holding`, for the files of a known language. */
  async mentioning(words: readonly string[], workspaces: readonly Workspace[], loosely = false): Promise<Resource[]> {
    return (await this.holding(words, workspaces, loosely)).filter(
      (name) => this.languages.familyOf(name) !== undefined,
    );
  }

  /** The files that hold one of these words or, if `loosely`, any text like one. */
  holding(words: readonly string[], workspaces: readonly Workspace[], loosely = false): Promise<Resource[]> {
    const patterns = words.filter((word) => /^[^\n\0]+$/.test(word)).map((word) => `--regexp=${word}`);
    const args = ['--files-with-matches', '--fixed-strings', loosely ? '--ignore-case' : '--word-regexp', ...patterns];
    const searched = patterns.length > 0 ? workspaces.filter(({ root }) => isOnDisk(root)) : [];
    const key = JSON.stringify([args, searched.map(({ root }) => root)]);
    const search = async (workspace: Workspace): Promise<Resource[]> =>
      (await listSources(this.ripgrep, workspace.root, args)).map((resource) => this.nameOf({ workspace, resource }));

    let found = this.searches.get(key);
    if (!found) {
      if (this.searches.size >= MAX_CACHED_SEARCHES) this.searches.clear();
      found = Promise.all(searched.map(search)).then((lists) => [...new Set(lists.flat())].sort());
      this.searches.set(key, found);
      found.catch(() => this.searches.delete(key));
    }
    return found;
  }

  /** Stops following the folders that are not among these. */
  keepOnly(workspaces: readonly Workspace[]): void {
    for (const [root, { tree }] of this.trees) {
      if (workspaces.some((workspace) => workspace.root === root)) continue;
      tree.dispose();
      this.trees.delete(root);
      this.texts.clear();
      this.searches.clear();
    }
  }

  dispose(): void {
    this.keepOnly([]);
  }

  private place(name: Resource): { real: Resource; tree?: SourceTree } {
    const followed = Array.from(this.trees.values(), ({ workspace }) => workspace);
    const workspace = workspaceHolding(followed, name);
    if (!workspace) return { real: name };
    const relative = relativeWithin(workspace.opened, name);
    const real = relative === undefined ? name : joinResource(workspace.root, relative);
    return { real, tree: this.trees.get(workspace.root)?.tree };
  }

  private remember(source: Source): void {
    this.cachedUnits += source.text.length;
    if (this.cachedUnits > MAX_CACHED_UNITS) {
      this.texts.clear();
      this.cachedUnits = source.text.length;
    }
    this.texts.set(source.resource, source);
  }
}
