import { GatewayError } from '../../ports/errors';
import { FileSystem, type EntryType } from '../../ports/file-system';
import { isOnDisk, joinResource, nameOf, type Resource } from '../../ports/resource';
import { inject, service } from '../../ports/token';
import type { Located } from '../paths';
import { Scratch } from '../scratch';
import { IgnoreRules } from './ignore-rules';
import { pathFromBytes, Ripgrep, type Bytes } from './ripgrep';
import { sortInSlices } from './sort';

// Ignore files above the workspace, and the user's global one, have no say: a `*` in the .gitignore of a home folder
// would hide everything.
const HONOUR_IGNORE_FILES = ['--no-require-git', '--no-ignore-parent', '--no-ignore-global'];

export interface WalkedEntry {
  /** From the folder that is walked, with `/` between names. */
  readonly path: string;
  readonly resource: Resource;
  readonly type: EntryType;
}

export interface WalkOptions {
  readonly signal?: AbortSignal;
  /** Told of each denied entry, and of each folder that could not be read. */
  readonly onSkipped?: (entry: WalkedEntry, reason: 'denied' | 'unreadable') => void;
}

/** Which of a folder's files are wanted. Paths count from the workspace's top. */
export interface FileChoice {
  readonly includeIgnored?: boolean;
  readonly glob?: {
    matches(path: string): boolean;
    /** A ripgrep glob that the name of every matching file fits, so that other files need not be opened. */
    readonly name?: string;
  };
  readonly signal?: AbortSignal;
  /** Told of each file or folder that could not be read. */
  readonly onProblem?: (path: string, reason: string) => void;
}

/** Finds what is below a folder. Links are never followed, and denied paths never shown. */
@service()
export class Walk {
  constructor(
    @inject(FileSystem) private readonly fileSystem: FileSystem,
    private readonly ripgrep: Ripgrep,
    private readonly scratch: Scratch,
  ) {}

  /** Everything below a folder, ignored or not, each folder before its contents. */
  async *entries(folder: Located, { signal, onSkipped }: WalkOptions = {}): AsyncGenerator<WalkedEntry> {
    const pending: WalkedEntry[] = [{ path: '', resource: folder.resource, type: 'directory' }];
    for (let parent = pending.pop(); parent; parent = pending.pop()) {
      signal?.throwIfAborted();
      const children = await this.fileSystem.readDirectory(parent.resource).catch((error: unknown) => {
        if (parent.path === '' || !(error instanceof GatewayError)) throw error;
        onSkipped?.(parent, 'unreadable');
        return [];
      });
      for (const { name, type } of children) {
        const entry = {
          path: parent.path ? `${parent.path}/${name}` : name,
          resource: joinResource(parent.resource, name),
          type,
        };
        if (folder.rules.denies(entry.resource)) onSkipped?.(entry, 'denied');
        else {
          yield entry;
          if (type === 'directory') pending.push(entry);
        }
      }
    }
  }

  /** The files below a folder that ignore files do not exclude, as sorted paths from the workspace's top. */
  async files(folder: Located, choice: FileChoice = {}): Promise<string[]> {
    const wanted = wantedIn(folder, choice);
    const found: string[] = [];
    if (isOnDisk(folder.resource)) {
      let rest = '';
      for await (const chunk of this.scan(folder, ['--files', '--null'], choice)) {
        const names = (rest + chunk).split('\0');
        rest = names.pop() ?? '';
        for (const name of names) {
          const path = pathFromBytes(name.slice('./'.length));
          if (wanted(path)) found.push(path);
        }
      }
    } else {
      for await (const path of this.provided(folder, choice)) if (wanted(path)) found.push(path);
    }
    return sortInSlices(found);
  }

  /** Runs ripgrep over a folder on the disk, from the workspace's top. Put the paths it prints through `wantedIn`. */
  async *scan(folder: Located, given: readonly string[], choice: FileChoice): AsyncGenerator<Bytes> {
    const { includeIgnored, glob, signal } = choice;
    const flags = [...given, '--hidden', '--glob=!.git', ...(includeIgnored ? ['--no-ignore'] : HONOUR_IGNORE_FILES)];
    // A file type, unlike --glob, does not bring ignored files back.
    if (glob?.name !== undefined) flags.push(`--type-add=wanted:${glob.name}`, '--type=wanted');
    const allowed = wantedIn(folder, {});
    const onProblem = (path: string, reason: string): void => {
      if (allowed(path)) choice.onProblem?.(path, reason);
    };
    const inherited = includeIgnored || folder.relative === '.' ? undefined : await this.writeIgnoreFile(folder);
    if (inherited !== undefined) flags.push(`--ignore-file=${inherited}`);
    try {
      yield* this.ripgrep.run({ cwd: folder.workspace.root, flags, targets: [folder.relative], signal, onProblem });
    } finally {
      if (inherited !== undefined) await this.scratch.release(inherited);
    }
  }

  /** ripgrep reads the ignore files of all parent folders or of none, so it is handed those within the workspace. */
  private async writeIgnoreFile(folder: Located): Promise<string | undefined> {
    const { patterns } = await IgnoreRules.of(this.fileSystem, folder);
    if (patterns.length === 0) return undefined;
    const file = await this.scratch.reserve();
    await this.fileSystem.writeFile(file, Buffer.from(patterns.join('\n')));
    return file;
  }

  /** The files of a folder of another scheme, which ripgrep cannot see. */
  private async *provided(folder: Located, { includeIgnored, signal, onProblem }: FileChoice): AsyncGenerator<string> {
    const { fileSystem } = this;
    async function* visit(resource: Resource, path: string, outer?: IgnoreRules): AsyncGenerator<string> {
      signal?.throwIfAborted();
      if (folder.rules.denies(resource)) return;
      const entries = await fileSystem.readDirectory(resource).catch((error: unknown) => {
        if (resource === folder.resource || !(error instanceof GatewayError)) throw error;
        onProblem?.(path, 'cannot be read');
        return [];
      });
      const rules = includeIgnored
        ? undefined
        : await (outer?.enter(nameOf(resource), entries) ?? IgnoreRules.of(fileSystem, folder));
      for (const entry of entries) {
        if (entry.name === '.git' || rules?.ignores(entry)) continue;
        const below = path === '.' ? entry.name : `${path}/${entry.name}`;
        if (entry.type === 'file') yield below;
        else if (entry.type === 'directory') yield* visit(joinResource(resource, entry.name), below, rules);
      }
    }
    yield* visit(folder.resource, folder.relative);
  }
}

/** Tells whether a path below a folder, counted from the workspace's top, fits the glob and is not denied. */
export function wantedIn(folder: Located, { glob }: FileChoice): (path: string) => boolean {
  const { workspace, relative, resource, rules } = folder;
  if (!rules.mayDenyWithin(resource)) return (path) => glob?.matches(path) ?? true;
  // The folder may be reached through a link, and a rule may name it either way.
  const linked = joinResource(workspace.root, relative) !== resource;
  return (path) =>
    (glob?.matches(path) ?? true) &&
    !rules.denies(joinResource(workspace.root, path)) &&
    !(linked && rules.denies(joinResource(resource, path.slice(relative.length))));
}
