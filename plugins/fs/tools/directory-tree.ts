import { clip, defineTool, pageInput, pageOutput, path, withFooter, z } from '../../../src/sdk';
import { Tree } from '../listing/tree';
import { costOf } from '../reading/line-page';

const files = {
  '.gitignore': 'dist/\n',
  'dist/app.js': '',
  'src/app.ts': '',
  'src/auth/login.ts': '',
};

export default defineTool({
  name: 'directory_tree',
  summary: 'Show a folder as an indented tree. Ignored folders are not entered.',
  details:
    '`/` marks a folder, `@` a link (never followed) and `|` a pipe, socket or device. A folder that was not entered ' +
    'says why: `…` at `maxDepth`, `(ignored)` or `(unreadable)`. To see into an ignored folder, pass it as `path`.',
  effect: 'read',
  core: true,
  input: {
    path: path('The folder', { mustExist: true }).default('.'),
    maxDepth: z.number().int().min(1).default(3).describe('Levels to show'),
    ...pageInput(300),
  },
  output: z.object({
    content: z.string().describe('One entry a line, indented by two spaces a level'),
    within: z.string().describe("The folder, from `path`, that the page's first line is in; empty at the top level"),
    ...pageOutput,
  }),
  examples: [
    { files, input: {}, shows: 'dist/ (ignored)\nsrc/\n  auth/\n    login.ts' },
    { files, input: { path: 'src', maxDepth: 1 }, shows: 'auth/ …\napp.ts' },
  ],
  uses: { tree: Tree },
  async run({ path, maxDepth, offset, limit }, { tree }, { budget, signal }) {
    const lines: string[] = [];
    let within = '';
    let seen = 0;
    let room = budget.bytes;
    await tree.walk(path, { maxDepth, wanted: offset + limit }, signal, (line, folder) => {
      if (++seen < offset) return true;
      if (seen === offset) within = folder;
      room -= costOf(`${line}\n`, budget);
      if (lines.length === limit || room < 0) return false;
      lines.push(line);
      return true;
    });
    const truncated = seen >= offset + lines.length;
    return { content: lines.join('\n'), within, truncated, nextOffset: truncated ? seen : null };
  },
  text({ content, within, truncated, nextOffset }) {
    const heading = within === '' ? '' : `(In ${clip(within, 800)})\n`;
    const advice = truncated ? '\n(More follows. A lower maxDepth gives an overview.)' : '';
    return withFooter(`${heading}${content || '(No entries.)'}${advice}`, { truncated: truncated || null, nextOffset });
  },
});
