import { Analysis, defineTool, pageInput, path, rangeOutput, shorten, showRange, z } from '../../../src/sdk';
import { listOf, listOutput, renderList } from '../listing';
import { isCallable, lineSpan, namePosition, outlineOf } from '../outline';
import { sample } from '../sample';

/** Where VS Code's JSON server stops, by default. */
const JSON_SYMBOL_CAP = 5000;

const symbolOutput = z.object({
  name: z.string(),
  kind: z.string(),
  depth: z.number().describe('1 at the top of the file; members follow their parent'),
  line: rangeOutput.line.describe('Where its name is, from 1'),
  character: rangeOutput.character,
  startLine: z.number().describe('Where its declaration starts'),
  endLine: z.number(),
});

function render({ name, kind, depth, startLine, endLine }: z.infer<typeof symbolOutput>): string {
  const plain = /^(property|field|member|string|number|boolean|null|key)$/.test(kind);
  const label =
    isCallable(kind) && /[\w$]$/.test(name) && !name.includes(' ') ? `${name}()` : plain ? name : `${kind} ${name}`;
  return `${' '.repeat(Math.min(depth - 1, 40))}${label} ${lineSpan(startLine, endLine)}`;
}

export default defineTool({
  name: 'get_document_symbols',
  summary: "A file's outline, with line ranges.",
  details: 'Without `depth`, it shows two levels, and nothing from within functions and the values of variables.',
  effect: 'read',
  core: true,
  input: {
    path: path('File', { mustExist: true }),
    depth: z.number().int().min(1).optional().describe('Levels, locals included'),
    ...pageInput(300),
  },
  output: z.object({ items: z.array(symbolOutput), ...listOutput }),
  examples: [{ files: sample, input: { path: 'room.ts' }, shows: 'class Room 3-7\n floor() 4-6' }],
  uses: { analysis: Analysis },
  run: ({ path, depth, ...paging }, { analysis }, call) =>
    analysis.inquire(path, call, async (inquiry) => {
      const { document, source } = await inquiry.open(path);
      const all = outlineOf(await document.symbols());
      const entries = all.filter(({ inner }) => depth !== undefined || !inner);
      const items = entries
        .filter((entry) => entry.depth <= (depth ?? 2))
        .map((entry) => {
          const { line, character } = namePosition(entry, source.lines);
          const { line: startLine, endLine } = showRange(entry.range);
          const name = shorten(entry.name, 200);
          return { name, kind: entry.kind, depth: entry.depth, line: line + 1, character, startLine, endLine };
        });
      const deeper = depth === undefined ? entries.length - items.length : 0;
      const notes = deeper > 0 ? [`${deeper} deeper: pass depth.`] : [];
      if (all.length >= JSON_SYMBOL_CAP && /\.jsonc?$/.test(path.relative)) notes.push('The rest is not outlined.');
      return { ...listOf(items, paging, call.budget, render), note: notes.join(' ') || undefined };
    }),
  text: (list) => renderList(list, render, 'No symbols.'),
});
