import { defineTool } from '../../../src/sdk';
import { Covers } from '../covers';
import { coverInput, exportOutput, selectionInput } from '../export-schemas';
import { Exporter } from '../exporter';
import { jobText } from '../job-view';

const files = { 'notes/plan.md': '# Plan\n' };

export default defineTool({
  name: 'export_disguised_image',
  summary: 'Pack files into a picture that also opens as a ZIP.',
  details: `The cover is \`imageDataUrl\` or \`coverPath\`, a PNG or JPEG of at most 8 MB, else the one chosen in the
web UI. The files are not encrypted. Past 65,535 entries or 4 GiB the call fails with \`TOO_LARGE\`. In all else it is
like \`export_archive\`.`,
  effect: 'read',
  input: { ...selectionInput, ...coverInput },
  output: exportOutput,
  examples: [
    { files, input: { paths: ['notes'] }, shows: 'notes.png: 2 entries' },
    { files, input: { paths: ['notes'], coverPath: 'notes/plan.md' }, fails: 'INVALID_INPUT' },
  ],
  uses: { exporter: Exporter, covers: Covers },
  async run({ paths, outputPath, ...named }, { exporter, covers }, call) {
    return exporter.run({ paths, outputPath, cover: await covers.forCall(named) }, call);
  },
  text: jobText,
});
