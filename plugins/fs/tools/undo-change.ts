import { changeOutput, Changes, defineTool, renderChange, reportChange, withFooter, z } from '../../../src/sdk';

export default defineTool({
  name: 'undo_change',
  summary: 'Take back an earlier file change.',
  details: 'Works after a restart too. The undo is a change itself, so undoing it makes the first change again.',
  effect: 'write',
  core: true,
  input: { changeId: z.string().describe('From a write, or list_changes') },
  routeBy: 'changeId',
  output: z.object(changeOutput),
  errors: { CONFLICT: 'Undo later changes to its files first.' },
  examples: [
    {
      files: { 'a.txt': 'A' },
      before: [{ tool: 'delete_entry', input: { path: 'a.txt' } }],
      input: { changeId: '$changeId' },
      shows: 'Created a.txt',
    },
    {
      before: [
        { tool: 'write_text_file', input: { path: 'a.txt', content: 'A' } },
        { tool: 'apply_text_edits', input: { path: 'a.txt', edits: [{ oldText: 'A', newText: 'B' }] } },
      ],
      input: { changeId: '$changeId' },
      fails: 'CONFLICT',
    },
  ],
  uses: { changes: Changes },
  async run({ changeId }, { changes }, { access, budget, signal }) {
    return reportChange(await changes.undo(changeId, access, { signal }), budget);
  },
  text: (result) => withFooter(renderChange(result), { changeId: result.changeId }),
});
