import { changeOutput, Changes, defineTool, renderChange, reportChange, withFooter, z } from '../../../src/sdk';

export default defineTool({
  name: 'undo_change',
  summary: 'Take back a file change, unless its files have changed since.',
  details:
    'Works after a restart too. If a file has changed since, the answer is `CONFLICT` and nothing is touched. The undo is a change itself, so undoing it makes the first change again.',
  effect: 'write',
  core: true,
  input: { changeId: z.string().describe('From a write, or list_changes') },
  routeBy: 'changeId',
  output: z.object(changeOutput),
  examples: [
    {
      files: { 'a.txt': 'A' },
      before: [{ tool: 'delete_entry', input: { path: 'a.txt' } }],
      input: { changeId: '$changeId' },
      shows: 'Created a.txt',
    },
    { input: { changeId: 'unknown' }, fails: 'NOT_FOUND' },
  ],
  uses: { changes: Changes },
  async run({ changeId }, { changes }, { access, budget, signal }) {
    return reportChange(await changes.undo(changeId, access, { signal }), budget);
  },
  text: (result) => withFooter(renderChange(result), { changeId: result.changeId }),
});
