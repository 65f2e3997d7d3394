import { clip, withFooter, z } from '../../src/sdk';

export const jobId = z.string().describe('The job');

/** What every tool says of a job. */
export const jobView = z.object({
  jobId: z.string(),
  status: z.enum(['queued', 'running', 'completed', 'failed', 'cancelled']),
  stage: z.enum(['queued', 'listing', 'writing', 'saving', 'done']),
  progress: z.number().describe('From 0 to 100'),
  bytesDone: z.number(),
  bytesTotal: z.number().describe("The size of all the files' contents; it grows while they are listed"),
  currentMessage: z.string().describe('The file that is being worked on'),
  fileName: z.string().describe('Ends in `.tar` once the selection proves too large for a ZIP'),
  mimeType: z.string(),
  size: z.number().nullable().describe('Of the finished export, in bytes'),
  downloadUrl: z.string().nullable().describe("The finished export's path on the port that was called"),
  entryCount: z.number().describe('Files, folders and links'),
  skippedCount: z.number().describe('Entries left out: denied, unreadable, or a pipe, socket or device'),
  skipped: z
    .array(z.object({ path: z.string(), reason: z.enum(['unreadable', 'special']) }))
    .describe('The first 20 of them. Denied entries are never named'),
  path: z.string().nullable().describe('What the job wrote in the workspace'),
  changeId: z.string().nullable(),
  error: z.object({ code: z.string(), message: z.string() }).nullable(),
});

export type JobView = z.infer<typeof jobView>;

export const HOW_TO_DOWNLOAD =
  "To fetch it, GET downloadUrl from this MCP server's host and port (curl -OJ); with no port, export with outputPath.";

const MAX_NAME_BYTES = 500;

export function jobText(job: JobView): string {
  const { jobId, status, downloadUrl, changeId } = job;
  const underWay = status === 'queued' || status === 'running';
  return withFooter(summaryOf(job), { jobId, status, progress: underWay ? job.progress : null, downloadUrl, changeId });
}

function summaryOf(job: JobView): string {
  if (job.error) return `${job.error.code}: ${job.error.message}`;
  if (job.status === 'cancelled') return 'Cancelled. Nothing was kept.';
  if (job.status !== 'completed') {
    const doing = `${job.stage} ${clip(job.currentMessage, MAX_NAME_BYTES)}`.trim();
    return `${job.fileName}: ${doing}. Wait for it with get_export_job and waitMs.`;
  }
  const entries = entriesText(job.entryCount);
  if (job.size === null) return [`Extracted ${entries} to ${job.path ?? ''}.`, ...skippedLines(job)].join('\n');
  return [
    `${job.fileName}: ${entries}, ${job.size} bytes.`,
    ...(job.mimeType === 'application/x-tar' ? ['It is a tar: a ZIP holds at most 65,535 entries and 4 GiB.'] : []),
    ...skippedLines(job),
    job.path === null ? HOW_TO_DOWNLOAD : `Saved as ${job.path}.`,
  ].join('\n');
}

export function entriesText(count: number): string {
  return `${count} ${count === 1 ? 'entry' : 'entries'}`;
}

function skippedLines({ skippedCount, skipped }: JobView): string[] {
  if (skippedCount === 0) return [];
  return [
    `Left out ${entriesText(skippedCount)} (denied, unreadable or special).`,
    ...skipped.map(({ path, reason }) => `  ${clip(path, MAX_NAME_BYTES)} (${reason})`),
  ];
}
