import nodePath from 'node:path';
import picomatch from 'picomatch';
import { relativeWithin, type Resource } from '../ports/resource';
import type { Workspace } from './workspace-choice';

/** What a caller may never see or touch: the deny globs and, for an agent, the state folder. */
export class DenyRules {
  private readonly matchesRelative: (path: string) => boolean;
  private readonly matchesAbsolute: (path: string) => boolean;

  constructor(
    private readonly globs: readonly string[],
    private readonly workspaces: readonly Workspace[],
    private readonly hiddenFolder: Resource | undefined,
    /** Other windows' rules, which hold as well. */
    private readonly further: readonly DenyRules[] = [],
  ) {
    // `/secrets` can mean the workspace's top, as in .gitignore, or the machine's: deny both.
    this.matchesRelative = compile(globs.map(fromWorkspaceTop));
    this.matchesAbsolute = compile(globs.filter((glob) => nodePath.isAbsolute(glob)).map(withSlashes));
  }

  denies(resource: Resource): boolean {
    if (this.hiddenFolder !== undefined && relativeWithin(this.hiddenFolder, resource) !== undefined) return true;
    if (this.further.some((rules) => rules.denies(resource))) return true;
    if (this.globs.length === 0) return false;
    // Workspaces can nest, and a file denied through one must not be reachable through another.
    return (
      this.matchesAbsolute(withSlashes(resource)) ||
      this.workspaces.some(({ root }) => {
        const relative = relativeWithin(root, resource);
        return relative !== undefined && relative !== '.' && this.matchesRelative(relative);
      })
    );
  }

  /** False when nothing in the folder can be denied, so that a walk need not ask about each entry. */
  mayDenyWithin(folder: Resource): boolean {
    if (this.globs.length > 0 || this.further.length > 0) return true;
    return this.hiddenFolder !== undefined && relativeWithin(folder, this.hiddenFolder) !== undefined;
  }
}

function withSlashes(path: string): string {
  return path.replaceAll(nodePath.sep, '/');
}

/** As in .gitignore, a glob with no `/` before its end matches at any depth. */
function fromWorkspaceTop(glob: string): string {
  const pattern = withSlashes(glob).replace(/\/+$/, '');
  return pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`;
}

function compile(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/\/+$/, '').normalize()).filter(Boolean);
  if (patterns.length === 0) return () => false;
  const matches = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true, nonegate: true, flags: process.platform === 'linux' ? 's' : 'si' },
  );
  return (path) => matches(path.normalize());
}
