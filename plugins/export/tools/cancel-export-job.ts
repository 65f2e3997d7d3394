import { defineTool } from '../../../src/sdk';
import { jobId, jobText, jobView } from '../job-view';
import { Jobs } from '../jobs';

const CLEAN_UP_WAIT_MS = 5000;

export default defineTool({
  name: 'cancel_export_job',
  summary: 'Stop an export or extraction job.',
  details: 'What the job had written is removed. A job that has already ended stays as it is.',
  effect: 'read',
  routeBy: 'jobId',
  input: { jobId },
  output: jobView,
  examples: [
    {
      files: { 'a.txt': 'hi' },
      before: [{ tool: 'export_archive', input: { paths: ['a.txt'] } }],
      input: { jobId: '$jobId' },
      shows: 'status=completed',
    },
  ],
  uses: { jobs: Jobs },
  async run({ jobId }, { jobs }, call) {
    const job = jobs.find(jobId, call.access);
    job.cancel();
    await job.wait(CLEAN_UP_WAIT_MS, call);
    return job.view();
  },
  text: jobText,
});
