import { defineTool } from '../../../src/sdk';
import { exportOutput, selectionInput } from '../export-schemas';
import { Exporter } from '../exporter';
import { jobText } from '../job-view';

const files = { 'site/index.html': '<h1>Hello</h1>\n', 'site/style.css': 'h1 { color: teal }\n' };

export default defineTool({
  name: 'export_archive',
  summary: 'Pack files and folders into a ZIP; gives a download link.',
  details: `Entries are named from the selection's common parent. Past 65,535 entries or 4 GiB the archive is a tar.
If the work takes over 45 s, the result is the running job: follow it with \`get_export_job\`.

\`outputPath\` never replaces a file, and is refused in read-only mode.`,
  effect: 'read',
  input: selectionInput,
  output: exportOutput,
  examples: [
    { files, input: { paths: ['site'] }, shows: 'site.zip: 3 entries' },
    { files, input: { paths: ['site'], outputPath: 'out/site.zip' }, shows: 'Saved as out/site.zip' },
    { files, input: { paths: ['site'], outputPath: 'site/index.html' }, fails: 'EXISTS' },
  ],
  uses: { exporter: Exporter },
  run: (request, { exporter }, call) => exporter.run(request, call),
  text: jobText,
});
