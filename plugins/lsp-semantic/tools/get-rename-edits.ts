import { Analysis, defineTool, pageInput, z } from '../../../src/sdk';
import { editOutput, renderEdit } from '../edits';
import { listOf, listOutput, renderList } from '../listing';
import { planRename, renameInput } from '../rename';
import { sample } from '../sample';

export default defineTool({
  name: 'get_rename_edits',
  summary: 'Preview rename_symbol, changing nothing.',
  effect: 'read',
  input: { ...renameInput, ...pageInput(200) },
  output: z.object({ items: z.array(editOutput), ...listOutput }),
  examples: [{ files: sample, input: { symbol: 'area', newName: 'size' }, shows: 'room.ts\n1:9-13 "size"' }],
  uses: { analysis: Analysis },
  async run({ newName, offset, limit, ...place }, { analysis }, call) {
    const { edits, operations, note } = await planRename(place, newName, analysis, call);
    const others = operations.filter(({ kind }) => kind !== 'edit').length;
    const notes = [
      ...(others > 0 ? [`It also moves, creates or deletes files: ${others}.`] : []),
      ...(note ? [note] : []),
    ];
    return { ...listOf(edits, { offset, limit }, call.budget, renderEdit), note: notes.join(' ') || undefined };
  },
  text: (list) => renderList(list, renderEdit, 'No text edits.'),
});
