import { defineTool, z } from '../../../src/sdk';
import { jobId, jobText, jobView } from '../job-view';
import { Jobs } from '../jobs';

export default defineTool({
  name: 'get_export_job',
  summary: "An export or extraction job's status and progress.",
  details: 'A job that failed is a result here, with its `error`. A job is forgotten an hour after it ends.',
  effect: 'read',
  routeBy: 'jobId',
  input: { jobId, waitMs: z.number().int().min(0).max(3_600_000).default(0).describe('Wait for its end') },
  output: jobView,
  examples: [
    {
      files: { 'a.txt': 'hi' },
      before: [{ tool: 'start_export_job', input: { format: 'archive', paths: ['a.txt'] } }],
      input: { jobId: '$jobId', waitMs: 30_000 },
      shows: 'status=completed',
    },
  ],
  uses: { jobs: Jobs },
  async run({ jobId, waitMs }, { jobs }, call) {
    const job = jobs.find(jobId, call.access);
    await job.wait(waitMs, call);
    return job.view();
  },
  text: jobText,
});
