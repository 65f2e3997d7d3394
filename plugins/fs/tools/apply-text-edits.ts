import { Changes, defineTool, Diagnostics, path, z } from '../../../src/sdk';
import { applyEdits, editOptions, editOutput, renderEdits } from '../editing/edit-result';
import { splicesForEdits } from '../editing/text-edits';

const files = { 'app.ts': 'const port = 80;\nlisten(port);\n' };

export default defineTool({
  name: 'apply_text_edits',
  summary: 'Replace exact text in a file. Edits apply in order, all or none.',
  details:
    'Only the bytes that an edit changes are written anew. Text with LF line ends matches a file with any, and new lines get the ends that the file has. A file with unsaved text is edited in the editor and stays unsaved.',
  effect: 'write',
  core: true,
  input: {
    path: path('The file', { mustExist: true }),
    edits: z
      .array(
        z.object({
          oldText: z.string().min(1, 'Give the text to replace').describe('Exact text, unique in the file'),
          newText: z.string().describe('Its replacement'),
          replaceAll: z.boolean().default(false).describe('Replace every match'),
        }),
      )
      .min(1)
      .describe('The replacements'),
    ...editOptions,
  },
  output: editOutput.extend({ diff: z.string().describe('The changed lines, with one line around them') }),
  errors: { NO_MATCH: 'Copy the text exactly.', AMBIGUOUS_MATCH: 'Add surrounding text, or pass replaceAll.' },
  examples: [
    { files, input: { path: 'app.ts', edits: [{ oldText: '80', newText: '8080' }] }, shows: '+const port = 8080;' },
    { files, input: { path: 'app.ts', edits: [{ oldText: 'port = 81', newText: 'port = 82' }] }, fails: 'NO_MATCH' },
    { files, input: { path: 'app.ts', edits: [{ oldText: 'port', newText: 'PORT' }] }, fails: 'AMBIGUOUS_MATCH' },
  ],
  uses: { changes: Changes, diagnostics: Diagnostics },
  async run({ path, edits, ...options }, services, call) {
    const edit = (text: string): ReturnType<typeof splicesForEdits> => splicesForEdits(text, edits, path.relative);
    const result = await applyEdits([{ kind: 'edit', path, edit }], options, services, call);
    return { ...result, diff: result.files[0]?.diff ?? '' };
  },
  text: renderEdits,
});
