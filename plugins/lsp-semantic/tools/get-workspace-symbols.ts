import {
  Analysis,
  defineTool,
  locationOutput,
  pageInput,
  shorten,
  underPath,
  z,
  type NamedRange,
} from '../../../src/sdk';
import { listLocations, listOutput, renderList } from '../listing';
import { kindName, namePosition } from '../outline';
import { symbolInput } from '../position';
import { sample } from '../sample';
import { nameParts } from '../symbol-name';
import { searchSymbols } from '../symbol-search';

const symbolOutput = locationOutput.extend({
  name: z.string(),
  kind: z.string(),
  container: z.string().optional().describe('The symbol that it is declared in'),
});
type ShownSymbol = z.infer<typeof symbolOutput>;

function render(item: ShownSymbol, previous: ShownSymbol | undefined): string {
  const { line, character, kind, container, name } = item;
  return underPath(item, previous, `${line}:${character} ${kind} ${container ? `${container}.` : ''}${name}`);
}

export default defineTool({
  name: 'get_workspace_symbols',
  summary: 'Find declarations by part of their name.',
  details: 'Case is ignored. Exact names come first. A location runs from the name to the end of the declaration.',
  effect: 'read',
  input: { query: symbolInput.describe('Part of a name'), ...pageInput(50) },
  output: z.object({ items: z.array(symbolOutput), ...listOutput }),
  examples: [{ files: sample, input: { query: 'floo' }, shows: 'room.ts\n4:2 method Room.floor' }],
  uses: { analysis: Analysis },
  run: ({ query, offset, limit }, { analysis }, call) =>
    analysis.inquire(undefined, call, async (inquiry) => {
      const parts = nameParts(query);
      const [wanted = query, container] = parts.toReversed();
      const { visible, denied, note } = await searchSymbols(wanted, inquiry);
      const rank = ({ name }: NamedRange): number =>
        Number(name !== wanted) + Number(name.toLowerCase() !== wanted.toLowerCase());
      const ranked = visible
        .filter(({ found }) => container === undefined || `${found.container ?? ''}.${found.name}`.includes(container))
        .sort((a, b) => rank(a.found) - rank(b.found));
      // Servers give the whole declaration, whose start is no position to ask about.
      for (const each of ranked.slice(offset - 1, offset - 1 + limit)) {
        const { name, range } = each.found;
        const source = await inquiry.sources.read(inquiry.sources.nameOf(each.path)).catch(() => undefined);
        const start = source ? namePosition({ parts: nameParts(name), nameRange: range }, source.lines) : range.start;
        each.found = { ...each.found, range: { ...range, start } };
      }
      const list = await listLocations(
        { visible: ranked, outside: [], denied },
        { offset, limit },
        { inquiry, ...call },
        (location, found): ShownSymbol => ({
          ...location,
          name: shorten(found.name, 200),
          kind: kindName(found.kind),
          container: found.container ? shorten(found.container, 200) : undefined,
        }),
        render,
      );
      return { ...list, note };
    }),
  text: (list) => renderList(list, render, 'No symbols.'),
});
