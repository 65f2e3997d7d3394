import { defineTool, FileSystem, pageInput, pageOutput, path, withFooter, z } from '../../../src/sdk';
import { describe, item, lineOf, type Item } from '../listing/items';
import { Listings } from '../listing/listings';

export default defineTool({
  name: 'list_directory',
  summary: 'List one folder, with file sizes in bytes.',
  details:
    'Folders come first, then names in natural order. In the text form, `/` marks a folder, `@` a link, `@/` a link ' +
    'to a folder and `|` a pipe, socket or device. Ignored entries are listed; denied ones are not.',
  effect: 'read',
  input: { path: path('The folder', { mustExist: true }).default('.'), ...pageInput(200) },
  output: z.object({
    path: z.string(),
    mtime: z.string().nullable().describe("The folder's own"),
    version: z.string().describe('Changes when an entry is added, removed or renamed, on any page'),
    items: z.array(item),
    totalItems: z.number(),
    ...pageOutput,
  }),
  examples: [
    { files: { 'README.md': '# Demo\n', 'src/app.ts': '' }, input: {}, shows: 'src/\nREADME.md 7' },
    { files: { 'a.txt': '', 'b.txt': '' }, input: { limit: 1 }, shows: 'totalItems=2 truncated=true nextOffset=2' },
  ],
  uses: { listings: Listings, files: FileSystem },
  async run({ path, offset, limit }, { listings, files }, { budget, signal }) {
    const { entries, mtimeMs, version } = await listings.of(path, signal);
    const items: Item[] = [];
    let room = budget.bytes;
    for await (const batch of describe(files, path, entries.slice(offset - 1, offset - 1 + limit))) {
      signal.throwIfAborted();
      for (const entry of batch) {
        room -= Buffer.byteLength(budget.format === 'text' ? lineOf(entry) : JSON.stringify(entry)) + 1;
        if (room >= 0) items.push(entry);
      }
      if (room < 0) break;
    }
    const truncated = offset - 1 + items.length < entries.length;
    const paging = { totalItems: entries.length, truncated, nextOffset: truncated ? offset + items.length : null };
    return { path: path.relative, mtime: new Date(mtimeMs).toJSON(), version, items, ...paging };
  },
  text: ({ items, totalItems, truncated, nextOffset }) =>
    withFooter(items.map(lineOf).join('\n') || (totalItems === 0 ? '(The folder is empty.)' : ''), {
      totalItems: items.length < totalItems ? totalItems : null,
      truncated: truncated || null,
      nextOffset,
    }),
});
