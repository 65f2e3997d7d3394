import { Analysis, clip, defineTool, withFooter, z } from '../../../src/sdk';
import { hoverAt } from '../hover';
import { positionInput, targetOf } from '../position';
import { sample } from '../sample';

export default defineTool({
  name: 'get_hover',
  summary: "A symbol's type and documentation.",
  effect: 'read',
  input: positionInput,
  output: z.object({ contents: z.string().describe('Markdown; empty if there is none'), truncated: z.boolean() }),
  examples: [{ files: sample, input: { path: 'room.ts', line: 5, character: 11 }, shows: 'The area of a rectangle.' }],
  uses: { analysis: Analysis },
  run: (place, { analysis }, call) =>
    analysis.inquire(place.path, call, async (inquiry) => {
      const whole = await hoverAt(await targetOf(place, inquiry), inquiry);
      const contents = clip(whole, call.budget.bytes);
      return { contents, truncated: contents !== whole };
    }),
  text: ({ contents, truncated }) =>
    truncated
      ? withFooter(`${contents}\nFor the rest, use read_symbol.`, { truncated })
      : contents.replace(/\n{2,}/g, '\n') || 'Nothing to show at that position.',
});
