import { defineTool, pageOutput, withFooter, z } from '../../../src/sdk';
import { Exporter } from '../exporter';
import { HOW_TO_DOWNLOAD, jobId } from '../job-view';
import { Jobs } from '../jobs';

const MAX_PAGE_BYTES = 9 * 1024 * 1024;

const exported = { files: { 'a.txt': 'hi' }, before: [{ tool: 'export_archive', input: { paths: ['a.txt'] } }] };

export default defineTool({
  name: 'download_export_job',
  summary: "A finished export's link; with offset, its bytes as base64.",
  details: `The text form holds base64 only when \`offset\` or \`limit\` asks for it; the JSON form always holds a page.
Unless \`limit\` says otherwise, pages are whole multiples of three bytes, so their base64 can be joined as it is.
A job that has not ended is \`NOT_READY\`.`,
  effect: 'read',
  routeBy: 'jobId',
  input: {
    jobId,
    offset: z.number().int().min(1).optional().describe('First byte, from 1'),
    limit: z.number().int().min(1).optional().describe('Most bytes'),
  },
  output: z.object({
    jobId: z.string(),
    fileName: z.string(),
    mimeType: z.string(),
    size: z.number().describe('Of the whole export, in bytes'),
    downloadUrl: z.string(),
    contentBase64: z.string(),
    ...pageOutput,
  }),
  examples: [
    { ...exported, input: { jobId: '$jobId' }, shows: 'downloadUrl=/api/exports/job1-' },
    { ...exported, input: { jobId: '$jobId', limit: 6 }, shows: 'UEsDBAoA' },
  ],
  uses: { jobs: Jobs, exporter: Exporter },
  async run({ jobId, offset, limit }, { jobs, exporter }, { access, budget }) {
    const job = jobs.find(jobId, access);
    const { fileName, mimeType, size } = job.download();
    const start = (offset ?? 1) - 1;
    const wantsBytes = budget.format === 'json' || offset !== undefined || limit !== undefined;
    const room = wantsBytes ? Math.min(Math.floor(budget.bytes / 4) * 3, MAX_PAGE_BYTES, limit ?? Infinity) : 0;
    const length = Math.max(0, Math.min(room, size - start));
    const truncated = start + length < size;
    return {
      jobId,
      fileName,
      mimeType,
      size,
      downloadUrl: job.view().downloadUrl ?? '',
      contentBase64: await exporter.base64Of(job, start, length),
      truncated,
      nextOffset: truncated ? start + length + 1 : null,
    };
  },
  text({ fileName, size, downloadUrl, contentBase64, truncated, nextOffset }) {
    const link = `${fileName}: ${size} bytes. ${HOW_TO_DOWNLOAD} Only if you cannot, pass offset to page its base64.`;
    return withFooter(contentBase64 || link, { size, downloadUrl, truncated, nextOffset });
  },
});
