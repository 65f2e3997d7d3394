import {
  Analysis,
  changeOutput,
  Changes,
  defineTool,
  path,
  renderChange,
  reportChange,
  withFooter,
  z,
} from '../../../src/sdk';
import { withoutDiffs } from '../edits';
import { planFormat } from '../formatting';

export default defineTool({
  name: 'format_document',
  summary: 'Format a file, as one undoable change.',
  details: 'The file keeps the indentation that it mostly uses. If it is formatted already, `changeId` is empty.',
  effect: 'write',
  input: { path: path('File', { mustExist: true }) },
  output: z.object({ ...changeOutput, totalEdits: z.number() }),
  examples: [{ files: { 'a.ts': 'let a =1;\n' }, input: { path: 'a.ts' }, shows: 'Modified a.ts' }],
  uses: { analysis: Analysis, changes: Changes },
  async run({ path }, { analysis, changes }, call) {
    const { operations, edits } = await analysis.inquire(path, call, (inquiry) => planFormat(path, inquiry));
    const change = operations.length > 0 ? await changes.apply(operations) : { id: '', files: [] };
    return { ...reportChange(withoutDiffs(change), call.budget), totalEdits: edits.length };
  },
  text: ({ totalEdits, ...report }) =>
    totalEdits === 0
      ? 'Already formatted.'
      : withFooter(renderChange(report), { totalEdits, changeId: report.changeId }),
});
