import { codeOf, GatewayError } from '../../ports/errors';
import { joinResource, type Resource } from '../../ports/resource';
import { bytesBefore, hashOf } from './contents';
import { pace } from './pace';
import { NO_RULES, type Plan, type Spot } from './plan';
import { bytesOf, planEdit } from './plan-text';
import type { Step, Surveyed } from './steps';
import type { Entry, WasOnce } from './view';

/** Plans the reverse of a change's steps. It is a `CONFLICT` if anything is no longer as they left it. */
export class UndoPlanner {
  constructor(
    private readonly plan: Plan,
    private readonly spotAt: (resource: Resource) => Spot,
    private readonly wasOnce: WasOnce,
  ) {}

  async reverse(steps: readonly Step[]): Promise<void> {
    for (const step of steps.toReversed()) {
      await this.reverseStep(step);
      await pace();
    }
  }

  private async reverseStep(step: Step): Promise<void> {
    const { plan } = this;
    if ('from' in step) {
      if (step.kind === 'restore') return this.takeAway(this.spotAt(step.to), step.contents);
      const to = this.spotAt(step.from);
      if (await plan.inTheWay(step.from, step.to)) throw changedSince(to);
      if (step.kind === 'move') {
        const from = this.spotAt(step.to);
        return plan.move(from, await this.unchanged(from, step.contents), to);
      }
      const kept = await plan.view.at(step.to);
      if (!kept) throw new GatewayError('NOT_FOUND', `The journal no longer holds ${to.name}, so it cannot come back.`);
      return plan.move({ resource: step.to, name: to.name, rules: NO_RULES }, kept, to, 'restore');
    }
    const spot = this.spotAt(step.path);
    switch (step.kind) {
      case 'add':
        return this.takeAway(spot, step.contents);
      case 'rmdir':
        return void (await plan.makeFolder(spot, step.implied, step.mode));
      case 'mkdir':
        return this.removeFolder(spot, step.implied);
      case 'retype':
        return void (await planEdit(plan, spot, { ifVersion: step.after, edit: () => step.reverse }).catch(
          (error: unknown) => {
            throw codeOf(error) === 'CONFLICT' || codeOf(error) === 'NOT_FOUND' ? changedSince(spot) : error;
          },
        ));
      case 'write': {
        const entry = await this.unchanged(spot);
        const bytes = entry.stat.type === 'file' ? await bytesOf(plan, spot, entry) : undefined;
        if (!bytes || (await hashOf(bytes)) !== step.after.hash) throw changedSince(spot);
        return plan.rewrite(spot, entry, bytes, await bytesBefore(plan.view.files, step, bytes));
      }
    }
  }

  private async takeAway(spot: Spot, contents?: readonly Surveyed[]): Promise<void> {
    await this.plan.remove(spot, await this.unchanged(spot, contents));
  }

  private async removeFolder(spot: Spot, implied: boolean): Promise<void> {
    const { view, actions } = this.plan;
    const entry = await view.at(spot.resource);
    if (entry?.stat.type === 'directory' && (await view.isEmpty(spot.resource, entry))) {
      actions.push({ step: { kind: 'rmdir', path: spot.resource, implied, mode: entry.stat.mode } });
      view.remove(spot.resource, entry);
    } else if (!implied) throw changedSince(spot);
  }

  private async unchanged(spot: Spot, contents?: readonly Surveyed[]): Promise<Entry> {
    const { view } = this.plan;
    const entry = await view.at(spot.resource);
    if (!entry) throw changedSince(spot);
    if (!contents) return entry;
    const now = await view.survey(spot.resource, entry);
    const changed = await view.newIn(spot.resource, now, contents, this.wasOnce);
    if (changed) throw changedSince(this.spotAt(joinResource(spot.resource, changed.path)));
    if (now.length !== contents.length) throw changedSince(spot);
    return entry;
  }
}

function changedSince({ name }: Spot): GatewayError {
  return new GatewayError(
    'CONFLICT',
    `${name} has changed since. Undo the later changes first (see list_changes), or edit it by hand.`,
  );
}
