import { changeOutput, Changes, defineTool, renderChange, reportChange, withFooter, z } from '../../../src/sdk';
import { Replacer } from '../replacer';
import { inScope, notesOutput, queryInput } from '../scope';

/** The diffs of a sweeping replacement are much alike, so a few files say enough. */
const FILES_PER_PAGE = 20;

const files = { 'a.ts': 'log("start");\n', 'b.ts': 'log("stop");\nLog.flush();\n' };

export default defineTool({
  name: 'replace_text',
  summary: 'Replace what search_text would match, in all files, as one undoable change.',
  details: 'Case is ignored unless `caseSensitive` is set. See [Searching](../search.md#replacing).',
  effect: 'write',
  input: {
    ...queryInput,
    replacement: z.string().describe('New text; $1 with isRegex'),
    dryRun: z.boolean().optional().describe('Only preview'),
    offset: z.number().int().min(1).optional().describe('First file to preview'),
  },
  output: z.object({
    ...changeOutput,
    totalReplacements: z.number(),
    truncated: z.boolean().describe('Whether more files changed than are listed'),
    nextOffset: z.number().nullable().describe('The offset that continues a dry run'),
    ...notesOutput,
  }),
  examples: [
    { files, input: { query: 'log(', replacement: 'trace(' }, shows: 'totalReplacements=2' },
    {
      files,
      input: { query: 'log\\((".*")\\)', replacement: 'log.info($1)', isRegex: true, dryRun: true },
      shows: 'log.info("stop");',
    },
    { files, input: { query: 'log', replacement: '$1', isRegex: true }, fails: 'INVALID_INPUT' },
  ],
  uses: { replacer: Replacer, changes: Changes },
  async run({ dryRun = false, offset = 1, ...input }, { replacer, changes }, call) {
    if (offset > 1 && !dryRun) {
      throw call.error('INVALID_INPUT', 'offset only pages a preview. Pass dryRun, or drop it to replace everywhere.');
    }
    return inScope(input, call.signal, async (scope) => {
      const plan = await replacer.plan(scope, input);
      const { id, files } =
        plan.operations.length > 0
          ? await changes.apply(plan.operations, { dryRun, signal: scope.signal })
          : { id: '', files: [] };
      const shown = { id, files: files.slice(offset - 1, offset - 1 + FILES_PER_PAGE) };
      const report = reportChange(shown, call.budget);
      const next = offset + report.files.length;
      const truncated = next <= files.length;
      const totalReplacements = plan.count();
      const paging = { truncated, nextOffset: truncated && dryRun ? next : null };
      return {
        ...report,
        totalFiles: files.length,
        totalReplacements,
        ...paging,
        notes: scope.notes(totalReplacements),
      };
    });
  },
  text({ files, notes, changeId, ...footer }) {
    const listed = files.length > 0 ? [renderChange({ changeId, files, totalFiles: files.length })] : [];
    const body = [...listed, ...notes].join('\n');
    return withFooter(body || (footer.totalFiles === 0 ? 'No file changed.' : 'No more files.'), {
      changeId,
      ...footer,
    });
  },
});
