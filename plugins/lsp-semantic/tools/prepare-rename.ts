import { Analysis, defineTool, locationOutput, shorten, showLocation, showPath, z } from '../../../src/sdk';
import { positionInput, targetOf } from '../position';
import { renameRange } from '../rename';
import { sample } from '../sample';

export default defineTool({
  name: 'prepare_rename',
  summary: 'Check that a symbol can be renamed.',
  effect: 'read',
  input: positionInput,
  output: locationOutput.extend({ placeholder: z.string().describe('Its present name') }),
  examples: [{ files: sample, input: { path: 'shapes.ts', line: 2, character: 18 }, shows: 'area at shapes.ts:2:16' }],
  uses: { analysis: Analysis },
  run: (place, { analysis }, call) =>
    analysis.inquire(place.path, call, async (inquiry) => {
      const target = await targetOf(place, inquiry);
      const range = await renameRange(target);
      const { lines } = target.source;
      return {
        ...showLocation(showPath(target.path, inquiry), range, lines),
        placeholder: shorten(lines.slice(range), 500),
      };
    }),
  text: ({ placeholder, path, line, character }) => `${placeholder} at ${path}:${line}:${character} can be renamed.`,
});
