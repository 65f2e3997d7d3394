import { defineRoute, FileSystem } from '../../src/sdk';
import { jobId } from './job-view';
import { Jobs } from './jobs';

export const downloadRoute = defineRoute({
  methods: ['GET', 'HEAD'],
  path: '/exports/:jobId',
  summary: 'A finished export, with Range and ETag.',
  effect: 'read',
  tool: 'download_export_job',
  routeBy: 'jobId',
  input: { jobId },
  uses: { jobs: Jobs, files: FileSystem },
  async run({ jobId }, { jobs, files }, { access }) {
    const { staged, fileName, mimeType } = jobs.find(jobId, access).download();
    return { download: { file: await files.open(staged), name: fileName, mimeType, attachment: true } };
  },
});
