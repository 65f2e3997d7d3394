import { Analysis, defineTool, pageInput, path, z } from '../../../src/sdk';
import { editOutput, renderEdit } from '../edits';
import { planFormat } from '../formatting';
import { listOf, listOutput, renderList } from '../listing';

export default defineTool({
  name: 'get_format_edits',
  summary: 'Preview format_document, changing nothing.',
  effect: 'read',
  input: { path: path('File', { mustExist: true }), ...pageInput(200) },
  output: z.object({ items: z.array(editOutput), ...listOutput }),
  examples: [{ files: { 'a.ts': 'let a =1;\n' }, input: { path: 'a.ts' }, shows: '1:7-7 " "' }],
  uses: { analysis: Analysis },
  async run({ path, ...paging }, { analysis }, call) {
    const { edits } = await analysis.inquire(path, call, (inquiry) => planFormat(path, inquiry));
    return listOf(edits, paging, call.budget, renderEdit);
  },
  text: (list) => renderList(list, renderEdit, 'Already formatted.'),
});
