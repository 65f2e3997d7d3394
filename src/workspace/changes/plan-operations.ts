import { GatewayError } from '../../ports/errors';
import { joinResource, relativeWithin, type Resource } from '../../ports/resource';
import type { Located } from '../paths';
import type { ChangedFile, Operation } from './operation';
import { NO_RULES, type Plan, type Spot } from './plan';
import { existing, planEdit, planWrite, type Outcome } from './plan-text';
import type { Entry } from './view';

type Transfer = Extract<Operation, { kind: 'move' | 'copy' }>;

/** The path that an operation changes, and the one that it takes from. Where it means a link itself, so do they. */
export function pathsOf(operation: Operation): { path: Located; from?: Located } {
  const itself = (path: Located): Located => ({ ...path, resource: path.entry });
  if ('from' in operation) return { path: itself(operation.to), from: itself(operation.from) };
  if (operation.kind === 'place') return { path: operation.to };
  return { path: operation.kind === 'delete' ? itself(operation.path) : operation.path };
}

/** Adds the steps of each operation to the plan, and says what becomes of each file. */
export async function planOperations(
  plan: Plan,
  operations: readonly Operation[],
  signal?: AbortSignal,
): Promise<ChangedFile[]> {
  const files: ChangedFile[] = [];
  const latest = new Map<Resource, number>();
  for (const operation of operations) {
    signal?.throwIfAborted();
    const { path, from } = pathsOf(operation);
    const outcome = await planOperation(plan, operation, path, from);
    if (!outcome) continue;
    const moved = operation.kind === 'move' ? from : undefined;
    const file = { path, from: moved, ...outcome };
    // A file that is edited twice, or edited and moved, is one file to the reader.
    const index = latest.get((moved ?? path).resource) ?? -1;
    const earlier = files[index];
    latest.delete((moved ?? path).resource);
    if (earlier?.diff && earlier.path.resource === earlier.path.entry && (moved ?? file.diff)) {
      files[index] = { ...earlier, ...file, diff: file.diff ? `${earlier.diff}\n${file.diff}` : earlier.diff };
    } else if (files.push(file) && !moved) latest.set(path.resource, files.length - 1);
  }
  return files;
}

function spotOf({ resource, relative, rules }: Located): Spot {
  return { resource, name: relative, rules };
}

async function planOperation(
  plan: Plan,
  operation: Operation,
  path: Located,
  from = path,
): Promise<Outcome | undefined> {
  const spot = spotOf(path);
  switch (operation.kind) {
    case 'edit':
      return planEdit(plan, spot, operation);
    case 'write':
      return planWrite(plan, spot, operation);
    case 'mkdir':
      return (await plan.makeFolder(spot, false)) ? { action: 'created', unsaved: false } : undefined;
    case 'delete':
      await plan.remove(spot, await existing(plan, spot), operation.permanent);
      return { action: 'deleted', unsaved: false };
    case 'place': {
      const replaced = await planPlace(plan, operation.staged, spot, operation.overwrite, true);
      return { action: replaced ? 'modified' : 'created', unsaved: false };
    }
    default:
      return planTransfer(plan, operation, spotOf(from), spot);
  }
}

async function planTransfer(plan: Plan, { kind, overwrite }: Transfer, from: Spot, to: Spot): Promise<Outcome> {
  const entry = await existing(plan, from);
  const replaced = kind === 'move' ? await plan.inTheWay(to.resource, from.resource) : await plan.view.at(to.resource);
  const below = relativeWithin(from.resource, to.resource);
  const onlyCaseChanges = below === '.' && from.resource !== to.resource && !replaced;
  if (below !== undefined && !onlyCaseChanges) {
    const what = below === '.' ? 'is the same as' : 'lies inside';
    throw new GatewayError('INVALID_INPUT', `${to.name} ${what} ${from.name}. Choose a path outside it.`);
  }
  if (replaced) {
    if (!overwrite) throw taken(to);
    if (relativeWithin(to.resource, from.resource) !== undefined) {
      throw new GatewayError(
        'INVALID_INPUT',
        `${to.name} holds ${from.name}, so that cannot replace it. Choose another path.`,
      );
    }
    await plan.remove(to, replaced);
  }
  if (kind === 'copy') {
    await plan.copy(from, entry, to, { copyOf: from.resource });
    return { action: replaced ? 'modified' : 'created', unsaved: false };
  }
  await plan.move(from, entry, to);
  return { action: 'moved', unsaved: plan.view.unsavedIn(entry) !== undefined };
}

/** Gives what was there. A link in the way counts as a file, so nothing is ever written through one. */
async function planPlace(
  plan: Plan,
  staged: Resource,
  to: Spot,
  overwrite: boolean,
  top = false,
): Promise<Entry | undefined> {
  if (to.rules.denies(to.resource)) {
    throw new GatewayError('DENIED', `${to.name} is off limits by the user's settings. Work without it.`);
  }
  const from = { resource: staged, name: to.name, rules: NO_RULES };
  const [entry, there] = await Promise.all([existing(plan, from), plan.view.at(to.resource)]);
  if (there?.stat.type === 'directory') {
    if (entry.stat.type !== 'directory') {
      throw new GatewayError('EXISTS', `${to.name} is a folder, which a file does not replace. Choose another path.`);
    }
    for (const { name } of await plan.view.files.readDirectory(staged)) {
      const inner = {
        ...to,
        resource: joinResource(to.resource, name),
        name: to.name === '.' ? name : `${to.name}/${name}`,
      };
      await planPlace(plan, joinResource(staged, name), inner, overwrite);
    }
    return there;
  }
  if (there && !overwrite) throw taken(to);
  if (there) await plan.remove(to, there);
  // A lone file is new content for the old one, as in a write. The files of a tree bring their own modes.
  const mode = top && there?.stat.type === 'file' && entry.stat.type === 'file' ? there.stat.mode : undefined;
  await plan.copy(from, entry, to, { staged, mode });
  return there;
}

function taken({ name }: Spot): GatewayError {
  return new GatewayError('EXISTS', `${name} already exists. Choose another path, or pass overwrite.`);
}
