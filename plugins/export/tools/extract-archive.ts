import { clip, defineTool, page, pageInput, pageOutput, path, withFooter, z } from '../../../src/sdk';
import { Extractor } from '../extractor';
import { entriesText, jobText, jobView } from '../job-view';

const item = z.object({
  path: z.string().describe('Below toPath'),
  type: z.enum(['file', 'directory', 'symlink']),
  size: z.number(),
  target: z.string().optional(),
});

function itemText({ path, type, size, target }: z.infer<typeof item>): string {
  return clip(
    type === 'file' ? `${path} ${size}` : type === 'symlink' ? `${path} -> ${target ?? ''}` : `${path}/`,
    9000,
  );
}

const packed = {
  files: { 'site/index.html': '<h1>Hello</h1>\n' },
  before: [{ tool: 'export_archive', input: { paths: ['site'], outputPath: 'site.zip' } }],
};

export default defineTool({
  name: 'extract_archive',
  summary: 'Extract a ZIP, disguised image, tar or tar.gz into a folder.',
  details: `All or nothing, as one change that \`undo_change\` takes back. An existing folder is merged into.
An entry or link that leads outside \`toPath\` refuses the whole archive. If the work takes over 45 s, the result is
the running job: follow it with \`get_export_job\`.

\`dryRun\` checks names, links, sizes and what is in the way, but not the contents; \`offset\` and \`limit\` page its list.
\`encoding\` is needed only for names in a legacy code page, and the error says so.`,
  effect: 'write',
  input: {
    path: path('The archive', { mustExist: true }),
    toPath: path('Folder to extract into'),
    overwrite: z.boolean().default(false).describe('Replace existing files'),
    dryRun: z.boolean().optional().describe('Only list it'),
    encoding: z.string().optional().describe('Of legacy names, like gbk'),
    ...pageInput(200),
  },
  output: jobView.extend({ items: z.array(item).optional().describe('For a dry run'), ...pageOutput }),
  errors: { BAD_ARCHIVE: 'Use a whole ZIP, tar or tar.gz.' },
  examples: [
    { ...packed, input: { path: 'site.zip', toPath: 'copy' }, shows: 'Extracted 2 entries to copy' },
    { ...packed, input: { path: 'site.zip', toPath: 'copy', dryRun: true }, shows: 'site/index.html 15' },
    { ...packed, input: { path: 'site.zip', toPath: '.' }, fails: 'EXISTS' },
    { files: { 'a.zip': 'no archive' }, input: { path: 'a.zip', toPath: 'out' }, fails: 'BAD_ARCHIVE' },
  ],
  uses: { extractor: Extractor },
  async run({ offset, limit, ...request }, { extractor }, call) {
    const { view, plan } = await extractor.run(request, call);
    if (!plan) return { ...view, truncated: false, nextOffset: null };
    const wanted = [...plan.items()].slice(offset - 1, offset - 1 + Math.min(limit, 10_000));
    const items = wanted.map(({ path, type, size, target }) => ({ path, type, size, ...(target && { target }) }));
    return { ...view, ...page(items, { offset, limit, total: view.entryCount }, call.budget, itemText) };
  },
  text({ items, truncated, nextOffset, ...job }) {
    if (!items) return jobText(job);
    const heading = `Would extract ${entriesText(job.entryCount)}, ${job.bytesTotal} bytes.`;
    return withFooter([heading, ...items.map(itemText)].join('\n'), { truncated, nextOffset });
  },
});
