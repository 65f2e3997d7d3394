import { defineTool, GatewayError, withFooter, z } from '../../../src/sdk';
import { Covers } from '../covers';
import { coverInput, selectionInput } from '../export-schemas';
import { Exporter } from '../exporter';
import { jobView } from '../job-view';

export default defineTool({
  name: 'start_export_job',
  summary: 'Start an export in the background.',
  details: 'Takes the arguments of `export_archive` or `export_disguised_image`, and returns at once.',
  effect: 'read',
  input: { format: z.enum(['archive', 'disguised-image']).describe('What to make'), ...selectionInput, ...coverInput },
  output: jobView,
  examples: [{ files: { 'a.txt': 'hi' }, input: { format: 'archive', paths: ['a.txt'] }, shows: 'jobId=job1-' }],
  uses: { exporter: Exporter, covers: Covers },
  async run({ format, paths, outputPath, ...named }, { exporter, covers }, { access }) {
    if (format === 'archive' && (named.imageDataUrl || named.coverPath)) {
      throw new GatewayError('INVALID_INPUT', 'An archive has no cover. Leave it out, or use format disguised-image.');
    }
    const cover = format === 'archive' ? undefined : await covers.forCall(named);
    return exporter.start({ paths, outputPath, cover }, access).view();
  },
  text: ({ fileName, jobId, status }) =>
    withFooter(`Started ${fileName}. Wait for it with get_export_job and waitMs.`, { jobId, status }),
});
