import ignore, { type Ignore } from 'ignore';
import type { DirectoryEntry, FileSystem } from '../../ports/file-system';
import { joinResource, type Resource } from '../../ports/resource';
import type { Located } from '../paths';

/** Weakest first, as ripgrep ranks them. Among files of one name, the deepest is the strongest. */
const IGNORE_FILES = ['.git/info/exclude', '.gitignore', '.ignore', '.rgignore'];

/** The rules of one ignore file, rewritten to hold from the workspace's top. */
interface Layer {
  readonly rank: number;
  readonly patterns: readonly string[];
}

/** What the ignore files say of one folder's entries: its own files, and those above it within the workspace. */
export class IgnoreRules {
  private constructor(
    private readonly files: FileSystem,
    private readonly folder: Resource,
    /** The folder's path from the workspace's top: empty, or ending in `/`. */
    private readonly prefix: string,
    private readonly layers: readonly Layer[],
    private readonly matcher: Ignore,
  ) {}

  /** The rules in a folder. One that is itself ignored was asked for by name, so its entries are judged afresh. */
  static async of(files: FileSystem, { workspace, relative }: Located): Promise<IgnoreRules> {
    let rules = await new IgnoreRules(files, workspace.root, '', [], compile([])).withOwnFiles();
    for (const name of relative === '.' ? [] : relative.split('/')) rules = await rules.enter(name);
    return rules;
  }

  /** Every rule, weakest first, as the lines of an ignore file at the workspace's top. */
  get patterns(): string[] {
    return this.layers.flatMap(({ patterns }) => patterns);
  }

  /** Whether an entry of this folder is ignored. `.git` always is. */
  ignores({ name, type }: DirectoryEntry): boolean {
    return name === '.git' || this.matcher.ignores(`${this.prefix}${name}${type === 'directory' ? '/' : ''}`);
  }

  /** Whether a walk from this folder would pass over the file that these names lead to. */
  async hides([name, ...rest]: readonly string[]): Promise<boolean> {
    if (name === undefined) return false;
    if (this.ignores({ name, type: rest.length > 0 ? 'directory' : 'file' })) return true;
    return rest.length > 0 && (await this.enter(name)).hides(rest);
  }

  /** The rules in a subfolder. Its `entries`, if they are at hand, save looking for files that it does not have. */
  enter(name: string, entries?: readonly DirectoryEntry[]): Promise<IgnoreRules> {
    const prefix = `${this.prefix}${name}/`;
    const inner = new IgnoreRules(this.files, joinResource(this.folder, name), prefix, this.layers, this.matcher);
    const admitted = { rank: IGNORE_FILES.length, patterns: [`!/${literal(prefix)}`] };
    return (this.matcher.ignores(prefix) ? inner.with([admitted]) : inner).withOwnFiles(entries);
  }

  private async withOwnFiles(entries?: readonly DirectoryEntry[]): Promise<IgnoreRules> {
    const own = await Promise.all(
      IGNORE_FILES.map(async (file, rank): Promise<Layer> => {
        const [first] = file.split('/');
        const text = (entries?.some(({ name }) => name === first) ?? true) ? await this.read(file) : '';
        return { rank, patterns: text.split(/\r?\n/).flatMap((line) => fromTop(line, this.prefix)) };
      }),
    );
    return this.with(own.filter(({ patterns }) => patterns.length > 0));
  }

  private with(added: readonly Layer[]): IgnoreRules {
    if (added.length === 0) return this;
    const layers = [...this.layers, ...added].sort((a, b) => a.rank - b.rank);
    return new IgnoreRules(this.files, this.folder, this.prefix, layers, compile(layers));
  }

  /** As for git, an ignore file that cannot be read is an empty one. */
  private async read(name: string): Promise<string> {
    const file = await this.files.open(joinResource(this.folder, name)).catch(() => undefined);
    try {
      return new TextDecoder().decode(await file?.read(0, file.stat.size));
    } finally {
      await file?.close();
    }
  }
}

function compile(layers: readonly Layer[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(layers.flatMap(({ patterns }) => patterns));
}

/** Rewrites a line of the ignore file in the folder `prefix`, to mean the same at the workspace's top. */
function fromTop(line: string, prefix: string): string[] {
  if (/^(#|!?\/?\s*$)/.test(line)) return [];
  if (prefix === '') return [line];
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const anchored = pattern.trimEnd().slice(0, -1).includes('/');
  return [`${negation}/${literal(prefix)}${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`];
}

function literal(path: string): string {
  return path.replace(/[\\*?[\]{}]/g, '\\$&').replace(/[\r\n]/g, '?');
}
