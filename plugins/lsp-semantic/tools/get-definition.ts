import { Analysis, defineTool, pageInput, shorten, showRange, sortOut, z } from '../../../src/sdk';
import { hoverAt, signatureIn } from '../hover';
import { listLocations, locationsOutput, renderList, renderLocation } from '../listing';
import { positionInput, targetOf } from '../position';
import { sample } from '../sample';
import { findEverywhere } from '../uses';

const MAX_OUTSIDE = 3;
/** Room for the definitions outside the workspaces. */
const RESERVED_BYTES = 4000;

export default defineTool({
  name: 'get_definition',
  summary: 'Where a symbol, its type or its implementations are declared.',
  details:
    'A definition outside the workspaces has an absolute `path`, and the signature of the symbol as its `lineText`. Its file is not read, and stays out of reach.',
  effect: 'read',
  core: true,
  input: {
    ...positionInput,
    kind: z.enum(['definition', 'type', 'implementation']).default('definition').describe('What to find'),
    ...pageInput(100),
  },
  output: locationsOutput,
  examples: [
    { files: sample, input: { path: 'room.ts', symbol: 'area' }, shows: 'shapes.ts\n2:16 export function area' },
  ],
  uses: { analysis: Analysis },
  run: ({ kind, offset, limit, ...place }, { analysis }, call) =>
    analysis.inquire(place.path, call, async (inquiry) => {
      const target = await targetOf(place, inquiry);
      const found =
        kind === 'implementation'
          ? (await findEverywhere(target, inquiry, (document) => document.locations(kind, target.position))).items
          : await target.document.locations(kind, target.position);
      const sorted = await sortOut(found, inquiry);
      const shown = offset === 1 && sorted.denied === 0 ? sorted.outside.slice(0, MAX_OUTSIDE) : [];
      const lineText = shown.length > 0 ? shorten(signatureIn(await hoverAt(target, inquiry)), 300) : '';
      const outside = shown.map(({ resource, range }) => ({
        path: shorten(resource, 300),
        ...showRange(range),
        lineText,
      }));

      const rest = { ...sorted, outside: sorted.outside.slice(shown.length) };
      const budget = { ...call.budget, bytes: call.budget.bytes - RESERVED_BYTES };
      const list = await listLocations(rest, { offset, limit }, { inquiry, budget }, (item) => item, renderLocation);
      return { ...list, items: [...list.items, ...outside], totalItems: list.totalItems + outside.length };
    }),
  text: (list) => renderList(list, renderLocation, 'No definition.'),
});
