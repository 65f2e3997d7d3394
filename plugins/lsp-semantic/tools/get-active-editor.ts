import { defineTool, Editor, Paths, rangeOutput, showRange, z } from '../../../src/sdk';
import { documentOutput, NO_EDITOR, renderDocument, showDocument } from '../documents';

const MAX_SELECTIONS = 100;

export default defineTool({
  name: 'get_active_editor',
  summary: 'The file that the user is in, and their selections.',
  effect: 'read',
  input: {},
  output: z.object({
    hasEditor: z.boolean().describe('False for a headless gateway'),
    document: documentOutput.nullable().describe('Null if no file of a workspace is active'),
    selections: z.array(z.object(rangeOutput)).describe('The first 100'),
  }),
  examples: [{ input: {}, shows: 'No editor' }],
  uses: { editor: Editor, paths: Paths },
  async run(_, { editor, paths }, { access }) {
    const active = editor.active();
    const document = (active && (await showDocument(active.document, paths, access))) ?? null;
    const selections = document && active ? active.selections.slice(0, MAX_SELECTIONS).map(showRange) : [];
    return { hasEditor: editor.present, document, selections };
  },
  text({ hasEditor, document, selections }) {
    if (!document) return hasEditor ? 'No file of a workspace is active in the editor.' : NO_EDITOR;
    const places = selections.map(({ line, character, endLine, endCharacter }) =>
      line === endLine && character === endCharacter
        ? `cursor ${line}:${character}`
        : `selected ${line}:${character}-${endLine}:${endCharacter}`,
    );
    return `${renderDocument(document)}\n${places.join(', ')}\n[workspaceId=${document.workspaceId}]`;
  },
});
