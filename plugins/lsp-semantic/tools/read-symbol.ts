import {
  Analysis,
  defineTool,
  page,
  pageInput,
  pageOutput,
  shorten,
  showPath,
  withFooter,
  z,
  type SourceText,
} from '../../../src/sdk';
import { findDeclaration } from '../declarations';
import { positionInput, symbolInput } from '../position';
import { sample } from '../sample';

const MAX_LINE_LENGTH = 5000;

/** The first line of the comments and decorators that stand right above a line. */
function startOfPreamble(lines: SourceText, line: number): number {
  let start = line;
  for (let above = line - 1; above >= 0; above--) {
    const text = lines.line(above).trim();
    if (text.endsWith('*/')) {
      while (above > 0 && !lines.line(above).includes('/*')) above--;
      if (!lines.line(above).trimStart().startsWith('/*')) break;
    } else if (!/^(\/\/|#[\s[]|#$|--\s|@\w(?!.*[;{]$))/.test(text)) break;
    start = above;
  }
  return start;
}

export default defineTool({
  name: 'read_symbol',
  summary: "A function's, class's or other symbol's source, with its doc comment.",
  effect: 'read',
  core: true,
  input: {
    symbol: symbolInput.describe('Name, or Class.method'),
    path: positionInput.path,
    line: positionInput.line.describe('Picks among namesakes'),
    ...pageInput(500),
  },
  output: z.object({
    path: z.string(),
    name: z.string(),
    kind: z.string(),
    line: z.number().describe('Where its doc comment or declaration starts'),
    endLine: z.number(),
    content: z.string().describe("Its lines, as `12: text`. `offset` counts from the symbol's first"),
    ...pageOutput,
  }),
  errors: { AMBIGUOUS_SYMBOL: 'Pass path or line.' },
  examples: [
    { files: sample, input: { symbol: 'area' }, shows: '1: /** The area of a rectangle. */\n2: export function area' },
    {
      files: { ...sample, 'plot.ts': 'export const area = 9;\n' },
      input: { symbol: 'area' },
      fails: 'AMBIGUOUS_SYMBOL',
    },
  ],
  uses: { analysis: Analysis },
  run: ({ offset, limit, ...wanted }, { analysis }, call) =>
    analysis.inquire(wanted.path, call, async (inquiry) => {
      const { subject, entry } = await findDeclaration(inquiry, wanted);
      const { lines } = subject.source;
      const { start, end } = entry.range;
      const first = startOfPreamble(lines, start.line);
      const total = end.line - first + 1;
      const numbered = Array.from({ length: Math.max(0, Math.min(limit, total - offset + 1)) }, (_, index) => {
        const line = first + offset - 1 + index;
        const text = lines.line(line);
        if (text.length <= MAX_LINE_LENGTH) return `${line + 1}: ${text}`;
        const from = line === start.line ? start.character : 0;
        const part = text.slice(from, line === end.line ? end.character : undefined);
        return `${line + 1}: ${shorten(part, MAX_LINE_LENGTH)} (from character ${from} of a long line; read_text_file has it all)`;
      });
      const { items, ...paging } = page(numbered, { offset, limit, total }, call.budget, (line) => line);
      const path = showPath(subject.path, inquiry);
      const name = shorten(entry.parts.join('.'), 500);
      return {
        path,
        name,
        kind: entry.kind,
        line: first + 1,
        endLine: end.line + 1,
        content: items.join('\n'),
        ...paging,
      };
    }),
  text: ({ path, content, truncated, nextOffset }) =>
    withFooter(`${path}\n${content}`, truncated ? { truncated, nextOffset } : {}),
});
