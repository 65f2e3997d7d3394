import { Analysis, defineTool, locationOutput, pageInput, shorten, sortOut, underPath, z } from '../../../src/sdk';
import { listLocations, listOutput, renderList } from '../listing';
import { kindName } from '../outline';
import { positionInput, targetOf } from '../position';
import { sample } from '../sample';
import { findEverywhere } from '../uses';

const callOutput = locationOutput.extend({
  name: z.string().describe('The caller, or the function that is called'),
  kind: z.string(),
});
type ShownCall = z.infer<typeof callOutput>;

const render = (item: ShownCall, previous: ShownCall | undefined): string =>
  underPath(item, previous, `${item.line}:${item.character} ${item.name}: ${item.lineText.trim()}`);

export default defineTool({
  name: 'get_call_hierarchy',
  summary: 'The calls to a function, or the functions that it calls.',
  details: 'An incoming item is one call, named for its caller. An outgoing item is the declaration of a callee.',
  effect: 'read',
  input: {
    ...positionInput,
    direction: z.enum(['incoming', 'outgoing']).default('incoming').describe('Callers or callees'),
    ...pageInput(100),
  },
  output: z.object({ items: z.array(callOutput), ...listOutput }),
  examples: [{ files: sample, input: { symbol: 'area' }, shows: '5:11 floor: return area(3, 4);' }],
  uses: { analysis: Analysis },
  run: ({ direction, offset, limit, ...place }, { analysis }, call) =>
    analysis.inquire(place.path, call, async (inquiry) => {
      const target = await targetOf(place, inquiry);
      const calls =
        direction === 'outgoing'
          ? await target.document.calls(direction, target.position)
          : (await findEverywhere(target, inquiry, (document) => document.calls(direction, target.position))).items;
      return listLocations(
        await sortOut(calls, inquiry),
        { offset, limit },
        { inquiry, ...call },
        (location, { name, kind }) => ({ ...location, name: shorten(name, 200), kind: kindName(kind) }),
        render,
      );
    }),
  text: (list) => renderList(list, render, 'No calls.'),
});
