import {
  Editor,
  FileSystem,
  GatewayError,
  IgnoreRules,
  inject,
  isOnDisk,
  joinResource,
  MAX_TEXT_BYTES,
  pathFromBytes,
  relativeWithin,
  Ripgrep,
  service,
  sortInSlices,
  Walk,
  wantedIn,
  type Bytes,
} from '../../src/sdk';
import { eachAtOnce, type Copies } from './copies';
import type { Scope } from './scope';

const COUNT_FLAGS = ['--count', '--with-filename', '--null'];

/** A file that has matches. */
export interface Source {
  /** From the workspace's top. */
  readonly path: string;
  /** The folder in which ripgrep finds its text: the workspace's top, or that of the copies. */
  readonly cwd: string;
  /** Its name there. */
  readonly file: Bytes;
  /** Its matching lines. */
  count: number;
}

/** Finds the files that match, wherever their text is: on the disk, in the editor, or with a provider. */
@service()
export class Sources {
  constructor(
    private readonly walk: Walk,
    private readonly ripgrep: Ripgrep,
    @inject(FileSystem) private readonly files: FileSystem,
    @inject(Editor) private readonly editor: Editor,
  ) {}

  /** In order of path. `flags` hold the query. Binary files are left out, unless the scope is that one file. */
  async matching(scope: Scope, flags: readonly string[], copies: Copies): Promise<Source[]> {
    const { path, signal, onProblem } = scope;
    const isFolder = (await this.files.stat(path.resource))?.type === 'directory';
    // This refuses a pipe, on which ripgrep would wait for ever.
    if (!isFolder) await (await this.files.open(path.resource)).close();
    const counting = [...flags, ...COUNT_FLAGS, ...(isFolder ? [] : ['--text'])];
    const wanted = wantedIn(path, scope);
    const unsaved = await this.unsaved(scope, wanted);
    const found = new Map<string, Source>();
    const copied = new Map<string, string>();
    // With this byte order mark, ripgrep reads the copy rightly whatever encoding it is told to expect.
    for (const [name, text] of unsaved) copied.set(await copies.add(Buffer.from(`\ufeff${text}`, 'utf16le')), name);

    if (isOnDisk(path.resource)) {
      await readCounts(this.walk.scan(path, counting, scope), (file, count) => {
        const name = pathFromBytes(file);
        if (wanted(name) && !unsaved.has(name)) found.set(name, { path: name, cwd: path.workspace.root, file, count });
      });
    } else {
      const names = isFolder ? await this.walk.files(path, scope) : [path.relative].filter(wanted);
      await eachAtOnce(names, async (name) => {
        const bytes = unsaved.has(name) ? undefined : await this.read(scope, name);
        if (bytes) copied.set(await copies.add(bytes), name);
      });
    }

    if (copied.size > 0 || !isOnDisk(path.resource)) {
      const cwd = await copies.folder();
      const output = this.ripgrep.run({
        cwd,
        flags: [...counting, '--no-ignore'],
        targets: ['.'],
        signal,
        onProblem: (file, reason) => onProblem(copied.get(file) ?? file, reason),
      });
      await readCounts(output, (file, count) => {
        const name = copied.get(file) ?? file;
        found.set(name, { path: name, cwd, file, count });
      });
    }
    return (await sortInSlices([...found.keys()])).map((key) => found.get(key) as Source);
  }

  /** The editor's text for the files in scope that have unsaved changes, by path. */
  private async unsaved(
    { path, includeIgnored }: Scope,
    wanted: (path: string) => boolean,
  ): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    for (const document of this.editor.documents()) {
      const below = document.dirty ? relativeWithin(path.resource, document.resource) : undefined;
      if (below === undefined) continue;
      const names = below === '.' ? [] : below.split('/');
      const name = [path.relative, ...names].join('/').replace(/^\.\//, '');
      if (names.includes('.git') || !wanted(name)) continue;
      if ((await this.files.stat(document.resource))?.type !== 'file') continue;
      if (includeIgnored || !(await (await IgnoreRules.of(this.files, path)).hides(names)))
        texts.set(name, document.text());
    }
    return texts;
  }

  private async read({ path, signal, onProblem }: Scope, name: string): Promise<Buffer | undefined> {
    signal.throwIfAborted();
    try {
      const file = await this.files.open(joinResource(path.workspace.root, name));
      try {
        if (file.stat.size <= MAX_TEXT_BYTES) return await file.read(0, file.stat.size);
        onProblem(name, 'over 64 MiB');
      } finally {
        await file.close();
      }
    } catch (error) {
      if (!(error instanceof GatewayError)) throw error;
      onProblem(name, 'cannot be read');
    }
    return undefined;
  }
}

async function readCounts(chunks: AsyncIterable<Bytes>, add: (file: Bytes, count: number) => void): Promise<void> {
  let rest = '';
  for await (const chunk of chunks) {
    const output = rest + chunk;
    let start = 0;
    for (;;) {
      // The name ends at the NUL. It may hold line ends of its own.
      const nameEnd = output.indexOf('\0', start);
      const end = nameEnd < 0 ? -1 : output.indexOf('\n', nameEnd);
      if (end < 0) break;
      add(output.slice(start + './'.length, nameEnd), Number(output.slice(nameEnd + 1, end)));
      start = end + 1;
    }
    rest = output.slice(start);
  }
}
