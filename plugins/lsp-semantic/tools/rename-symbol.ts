import {
  Analysis,
  changeOutput,
  Changes,
  defineTool,
  Diagnostics,
  editDiagnostics,
  renderChange,
} from '../../../src/sdk';
import { renderEditDiagnostics, reportChange, withFooter, z } from '../../../src/sdk';
import { withoutDiffs } from '../edits';
import { planRename, renameInput } from '../rename';
import { sample } from '../sample';

/** Room for the problems and the note. */
const RESERVED_BYTES = 4096;

export default defineTool({
  name: 'rename_symbol',
  summary: 'Rename a symbol in every file, as one undoable change.',
  details:
    'It follows `export { name }` to the importers. If any use is in a denied file or outside the workspaces, nothing is changed. A clash with another name is not refused: `diagnostics` shows it.',
  effect: 'write',
  core: true,
  input: { ...renameInput, diagnostics: z.boolean().optional().describe('Add the problems afterwards') },
  output: z.object({
    ...changeOutput,
    totalEdits: z.number(),
    note: z.string().optional().describe('Other files that hold the old name'),
    diagnostics: editDiagnostics.optional(),
  }),
  errors: { AMBIGUOUS_SYMBOL: 'Pass path or line.' },
  examples: [
    { files: sample, input: { symbol: 'area', newName: 'size' }, shows: 'Modified room.ts' },
    {
      files: { ...sample, 'plot.ts': 'export const area = 9;\n' },
      input: { symbol: 'area', newName: 'size' },
      fails: 'AMBIGUOUS_SYMBOL',
    },
  ],
  uses: { analysis: Analysis, changes: Changes, problems: Diagnostics },
  async run({ newName, diagnostics, ...place }, { analysis, changes, problems }, call) {
    const end = performance.now() + analysis.patienceMs;
    const { operations, edits, note } = await planRename(place, newName, analysis, call);
    const change = await changes.apply(operations);
    return {
      ...reportChange(withoutDiffs(change), { ...call.budget, bytes: call.budget.bytes - RESERVED_BYTES }),
      totalEdits: edits.length,
      note,
      diagnostics: diagnostics ? await problems.afterChange(change, call.signal, end - performance.now()) : undefined,
    };
  },
  text({ totalEdits, note, diagnostics, ...report }) {
    const lines = [renderChange(report), note, diagnostics && renderEditDiagnostics(diagnostics)];
    return withFooter(lines.filter(Boolean).join('\n'), { totalEdits, changeId: report.changeId });
  },
});
