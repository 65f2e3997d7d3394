import { Analysis, defineTool, pageInput, shorten, z } from '../../../src/sdk';
import { actionsAt, actionsInput } from '../code-actions';
import { listOf, listOutput, renderList } from '../listing';
import { sample } from '../sample';

const actionOutput = z.object({
  title: z.string().describe('What apply_code_action takes'),
  kind: z.string().describe('Such as `quickfix` or `refactor.extract`'),
  preferred: z.boolean(),
});
type ShownAction = z.infer<typeof actionOutput>;

function render({ title, kind }: ShownAction, previous: ShownAction | undefined): string {
  const group = (of: string): string => of.split('.', 1).join('') || 'other';
  return `${previous && group(previous.kind) === group(kind) ? '' : `${group(kind)}:\n`} ${title}`;
}

export default defineTool({
  name: 'get_code_actions',
  summary: 'The quick fixes, refactorings and import actions at a position or line.',
  details: 'A `line` with no `character` selects the whole line. A `path` alone gives the actions on the whole file.',
  effect: 'read',
  input: { ...actionsInput, ...pageInput(50) },
  output: z.object({ items: z.array(actionOutput), ...listOutput }),
  examples: [
    {
      files: { ...sample, 'hall.ts': 'export const hall = area(2, 9);\n' },
      input: { path: 'hall.ts', line: 1 },
      shows: 'Add import',
    },
  ],
  uses: { analysis: Analysis },
  run: ({ offset, limit, ...place }, { analysis }, call) =>
    analysis.inquire(place.path, call, async (inquiry) => {
      const { actions } = await actionsAt(place, inquiry);
      const items = actions.map(({ title, kind, preferred }) => ({ title: shorten(title, 1000), kind, preferred }));
      return listOf(items, { offset, limit }, call.budget, render);
    }),
  text: (list) => renderList(list, render, 'No actions.'),
});
