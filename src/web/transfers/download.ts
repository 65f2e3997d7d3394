import { t } from 'i18next';
import { subjectOf } from '../actions/batch';
import { call, fileUrl, Refusal } from '../gateway/client';
import type { InputOf } from '../gateway/tool-types';
import { labelOf } from '../places/label';
import type { Entry } from '../places/place';
import { ask } from '../ui/questions';
import { toast } from '../ui/toasts';
import { track } from './transfers';

/** Chromium drops downloads that start at more than ten a second. */
const DOWNLOAD_GAP_MS = 150;
const MANY_DOWNLOADS = 20;

function save(url: string): void {
  Object.assign(document.createElement('a'), { href: url, download: '' }).click();
}

/** One browser download for each file. A folder can only come as an archive. */
export async function download(entries: readonly Entry[]): Promise<void> {
  if (entries.length > MANY_DOWNLOADS) {
    const { choice } = await ask({
      title: t('download.many.title', { count: entries.length }),
      body: t('download.many.body'),
      choices: [
        { value: 'each', label: t('download.many.each') },
        { value: 'archive', label: t('command.downloadArchive') },
      ],
    });
    if (choice !== 'each') return choice && exportEntries(entries, 'archive');
  }
  await track(t('download.running'), async (report, signal) => {
    for (const [index, entry] of entries.entries()) {
      if (index > 0) await new Promise((resolve) => setTimeout(resolve, DOWNLOAD_GAP_MS));
      if (signal.aborted) return;
      report({ share: index / entries.length, current: labelOf(entry) });
      if (entry.isFolder) await exportEntries([entry], 'archive');
      else save(`${fileUrl(entry)}?download=1`);
    }
  });
}

export async function exportEntries(
  entries: readonly Entry[],
  format: InputOf<'start_export_job'>['format'],
): Promise<void> {
  const [first] = entries;
  if (!first) return;
  await track(t('export.running', { ...subjectOf(entries), name: labelOf(first) }), async (report, signal) => {
    const paths = entries.map(({ path }) => path || '.');
    let job = await call('start_export_job', { workspaceId: first.workspaceId, paths, format });
    const { jobId } = job;
    while (job.status === 'queued' || job.status === 'running') {
      if (signal.aborted) return void (await call('cancel_export_job', { jobId }));
      const bytes = { done: job.bytesDone, total: job.bytesTotal };
      report({ share: job.progress / 100, bytes, current: job.currentMessage });
      job = await call('get_export_job', { jobId, waitMs: 200 });
    }
    if (job.error && job.status === 'failed') throw new Refusal(job.error.code, job.error.message);
    if (job.status !== 'completed' || signal.aborted) return;
    save(`api/exports/${encodeURIComponent(jobId)}`);
    if (job.skippedCount === 0) return;
    const detail = job.skipped.slice(0, 5).map(({ path, reason }) => `${path}: ${reason}`);
    toast({ text: t('export.skipped', { count: job.skippedCount }), detail: detail.join('\n'), isError: true });
  });
}
