import { isOnDisk, parentOf, type Resource } from '../../ports/resource';

/** Stands for every file that has several names, since no one path does. */
export const HARD_LINKED = 'links://';

/** The paths that a change locks, each with all that lies below it. */
export class Claim {
  private readonly paths = new Set<Resource>();
  private readonly withParents = new Set<Resource>();

  constructor(resources: readonly Resource[]) {
    for (const resource of resources) {
      // On any system, a volume may ignore case. Where it does not, this only makes a rare change wait its turn.
      const key = resource.normalize().toLowerCase();
      this.paths.add(key);
      for (let path = key; !this.withParents.has(path); path = parentOf(path)) this.withParents.add(path);
    }
  }

  overlaps(other: Claim): boolean {
    const [few, many] = this.withParents.size < other.withParents.size ? [this, other] : [other, this];
    for (const path of few.withParents) {
      if (many.paths.has(path) || (few.paths.has(path) && many.withParents.has(path))) return true;
    }
    return false;
  }

  /** The paths that only a window with their provider can reach. */
  get provided(): Resource[] {
    return [...this.paths].filter((path) => !isOnDisk(path) && path !== HARD_LINKED);
  }
}
