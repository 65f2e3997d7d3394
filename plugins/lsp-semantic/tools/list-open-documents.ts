import { defineTool, Editor, pageInput, Paths, z } from '../../../src/sdk';
import { documentOutput, NO_EDITOR, renderDocument, showDocument, type ShownDocument } from '../documents';
import { listOf, listOutput, renderList } from '../listing';

function render(item: ShownDocument, previous: ShownDocument | undefined): string {
  return `${item.workspaceId === previous?.workspaceId ? '' : `${item.workspaceId}:\n`}${renderDocument(item)}`;
}

export default defineTool({
  name: 'list_open_documents',
  summary: 'The files open in the editor, and which are unsaved.',
  details: 'A tab that the editor restored at start-up is listed once the user has looked at it.',
  effect: 'read',
  input: pageInput(100),
  output: z.object({
    hasEditor: z.boolean().describe('False for a headless gateway'),
    items: z.array(documentOutput),
    ...listOutput,
  }),
  examples: [{ input: {}, shows: 'No editor' }],
  uses: { editor: Editor, paths: Paths },
  async run(paging, { editor, paths }, { access, budget }) {
    const open = editor.documents().filter((document) => document.dirty || document.visible);
    const all = await Promise.all(open.map((document) => showDocument(document, paths, access)));
    const key = ({ workspaceId, path }: ShownDocument): string => `${workspaceId}/${path}`;
    const items = all.filter((item) => item !== undefined).sort((a, b) => (key(a) < key(b) ? -1 : 1));
    const withheld = all.length - items.length || undefined;
    return { hasEditor: editor.present, ...listOf(items, paging, budget, render), withheld };
  },
  text: (list) => renderList(list, render, list.hasEditor ? 'No files are open.' : NO_EDITOR),
});
