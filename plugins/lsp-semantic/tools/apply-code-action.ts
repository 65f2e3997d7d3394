import {
  Analysis,
  changeOutput,
  Changes,
  defineTool,
  GatewayError,
  renderChange,
  reportChange,
} from '../../../src/sdk';
import { shorten, withFooter, z, type CodeAction, type Subject } from '../../../src/sdk';
import { actionsAt, actionsInput } from '../code-actions';
import { filesOf, planOf, type Plan } from '../edits';
import { sample } from '../sample';

type Planned = Plan & { subject: Subject } & Pick<Awaited<ReturnType<CodeAction['resolve']>>, 'command'>;

/** The action with this title, or else the only one whose title holds it. */
function choose(actions: readonly CodeAction[], title: string): CodeAction {
  const exact = actions.find((action) => action.title === title);
  const partial = actions.filter((action) => action.title.toLowerCase().includes(title.toLowerCase()));
  const chosen = exact ?? (partial.length === 1 ? partial[0] : undefined);
  if (chosen) return chosen;
  const titles = (partial.length > 0 ? partial : actions)
    .slice(0, 30)
    .map((action) => `\n${shorten(action.title, 200)}`);
  const problem = `${partial.length > 0 ? 'Several actions' : 'No action'} there can be meant by "${title}".`;
  throw new GatewayError(
    partial.length > 0 ? 'INVALID_INPUT' : 'NOT_FOUND',
    `${problem} Choose from:${titles.join('') || ' none.'}`,
  );
}

export default defineTool({
  name: 'apply_code_action',
  summary: 'Apply a quick fix, a refactoring or "Organize Imports", as one undoable change.',
  details:
    'An action that has no edit, and only runs a command, cannot be undone here. It is refused while any path is denied, since nothing says what it would touch.',
  effect: 'write',
  input: { ...actionsInput, title: z.string().min(1).describe('Its title, or a unique part') },
  output: z.object({
    ...changeOutput,
    ranCommand: z.boolean().describe('It ran a command, which cannot be undone here'),
  }),
  examples: [
    {
      files: { ...sample, 'hall.ts': 'export const hall = area(2, 9);\n' },
      input: { path: 'hall.ts', line: 1, title: 'Add import' },
      shows: 'Modified hall.ts',
    },
  ],
  uses: { analysis: Analysis, changes: Changes },
  async run({ title, ...place }, { analysis, changes }, call) {
    const { subject, command, operations } = await analysis.inquire<Planned>(
      place.path,
      { ...call, restsOn: (plan) => ({ files: [plan.subject.path, ...filesOf(plan)] }) },
      async (inquiry) => {
        const { subject, actions } = await actionsAt(place, inquiry);
        const { steps, command } = await choose(actions, title).resolve();
        // A command that follows an edit starts a rename or moves the cursor, which is for a person.
        return { subject, command: steps.length > 0 ? undefined : command, ...(await planOf(steps, subject, inquiry)) };
      },
    );
    if (command) {
      if (subject.path.rules.mayDenyWithin(subject.path.workspace.root)) {
        throw new GatewayError(
          'DENIED',
          'This action runs a command, which could touch denied files. Ask the user to run it.',
        );
      }
      let running: ReturnType<typeof command> | undefined;
      const asked = await analysis.inquire(subject.path, call, async (inquiry) =>
        // Whatever makes the inquiry start again, the command runs once.
        planOf(await (running ??= command()), subject, inquiry),
      );
      operations.push(...asked.operations);
    }
    const change = operations.length > 0 ? await changes.apply(operations) : { id: '', files: [] };
    return { ...reportChange(change, call.budget), ranCommand: command !== undefined };
  },
  text({ ranCommand, ...report }) {
    if (report.totalFiles > 0) return withFooter(renderChange(report), { changeId: report.changeId });
    return ranCommand
      ? 'Ran its command. What that did cannot be undone here, and may be unsaved in the editor.'
      : 'The action had nothing to change.';
  },
});
