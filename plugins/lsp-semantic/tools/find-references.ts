import { Analysis, defineTool, pageInput, sortOut } from '../../../src/sdk';
import { listLocations, locationsOutput, renderList, renderLocation, unlinkedNote } from '../listing';
import { positionInput, targetOf } from '../position';
import { sample } from '../sample';
import { findEverywhere, nameAt } from '../uses';

export default defineTool({
  name: 'find_references',
  summary: 'Every use of a symbol, and its declaration, as line:character and text.',
  effect: 'read',
  core: true,
  input: { ...positionInput, ...pageInput(100) },
  output: locationsOutput,
  examples: [{ files: sample, input: { symbol: 'area' }, shows: '5:11 return area(3, 4);' }],
  uses: { analysis: Analysis },
  run: ({ offset, limit, ...place }, { analysis }, call) =>
    analysis.inquire(place.path, call, async (inquiry) => {
      const target = await targetOf(place, inquiry);
      const { items, unlinked } = await findEverywhere(target, inquiry, (document) =>
        document.locations('references', target.position),
      );
      const sorted = await sortOut(items, inquiry);
      const list = await listLocations(sorted, { offset, limit }, { inquiry, ...call }, (item) => item, renderLocation);
      return { ...list, note: items.length > 0 ? await unlinkedNote(nameAt(target), unlinked, inquiry) : undefined };
    }),
  text: (list) => renderList(list, renderLocation, 'No references: there is no symbol at that position.'),
});
