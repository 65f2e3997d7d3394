import { t } from 'i18next';
import { reportFailures, subjectOf, type Failed } from '../actions/batch';
import { Clashes } from '../actions/clashes';
import { announce } from '../actions/undo';
import { at, call, hasCode } from '../gateway/client';
import { selectNames } from '../list/selection';
import { labelOf } from '../places/label';
import { childOf, isSame, type Place } from '../places/place';
import { useRoute } from '../places/route';
import type { Incoming } from './incoming';
import { sendFile } from './send-file';
import { track } from './transfers';

/** A browser opens six connections to a server, and the page needs some of them to stay live. */
const PARALLEL = 4;

/** A folder merges into one of the same name; only files clash. */
export async function upload(incoming: readonly Incoming[], folder: Place): Promise<void> {
  const clashes = new Clashes(incoming.length);
  const done: (Place & { changeId: string })[] = [];
  const failures: Failed[] = [];
  const total = incoming.reduce((sum, { file }) => sum + (file?.size ?? 0), 0);
  const title = t('upload.running', subjectOf(incoming.map(({ path }) => childOf(folder, path))));

  await track(title, async (report, signal) => {
    let bytesDone = 0;
    let settled = 0;

    async function send({ path, file }: Incoming): Promise<void> {
      const place = childOf(folder, path);
      if (!file) {
        const { created, changeId } = await call('create_directory', at(place));
        if (created) done.push({ ...place, changeId });
        return;
      }
      let counted = 0;
      const onProgress = (sent: number, retrying = false): void => {
        bytesDone += sent - counted;
        counted = sent;
        // Each file counts for a little, or a thousand tiny ones would show no progress.
        const share = (bytesDone + settled * 1e4) / (total + incoming.length * 1e4);
        report({ share, bytes: { done: bytesDone, total }, current: path, retrying });
      };
      onProgress(0);
      await clashes.write({ ...place, isFolder: false }, async (to, overwrite) => {
        done.push({ ...to, changeId: await sendFile(file, to, { overwrite, signal, onProgress }) });
      });
      onProgress(file.size);
    }

    const waiting = incoming.values();
    let unreachable = false;
    async function work(): Promise<void> {
      for (const next of waiting) {
        if (signal.aborted || clashes.cancelled) return;
        if (unreachable) failures.push({ name: next.path, error: t('error.unreachable') });
        else {
          await send(next).catch((error: unknown) => {
            unreachable ||= hasCode(error, 'UNAVAILABLE');
            if (error !== signal.reason) failures.push({ name: next.path, error });
          });
        }
        settled++;
      }
    }
    await Promise.all(Array.from({ length: PARALLEL }, work));
  });

  reportFailures(failures);
  const tops = done.flatMap(({ path }) => path.slice(folder.path ? folder.path.length + 1 : 0).split('/', 1));
  if (isSame(folder, useRoute.getState().folder)) selectNames(folder, tops);
  const changeIds = done.map(({ changeId }) => changeId);
  announce(t('upload.done', { ...subjectOf(done), folder: labelOf(folder) }), { changeIds });
}
