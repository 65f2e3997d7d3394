import { Text } from '@codemirror/state';
import { t } from 'i18next';
import { useEffect, useRef, useState } from 'react';
import { writeBeside } from '../../actions/clashes';
import { announce } from '../../actions/undo';
import { at, call, fileUrl, hasCode, request } from '../../gateway/client';
import { queryClient } from '../../gateway/queries';
import type { ResultOf } from '../../gateway/tool-types';
import { nameOf, type Place } from '../../places/place';
import { ask } from '../../ui/questions';
import { toastError, withdrawToast } from '../../ui/toasts';
import { updateTab, type FileTab } from '../tabs';

export type Excerpt = ResultOf<'read_text_file'>;

export const textKey = ({ id }: FileTab): string[] => ['text', id];
export const docOf = (content: string): Text => Text.of(content.split(/\r\n?|\n/));

interface OpenDocument {
  readonly doc: Text;
  readonly dirty: boolean;
  /** Whether the file has changed under unsaved text. */
  readonly outdated: boolean;
  readonly edit: (doc: Text) => void;
  readonly save: () => Promise<boolean>;
  readonly reload: () => void;
}

/** The text in an editor. It follows the file until it is edited, and never replaces a version that it has not seen. */
export function useDocument(tab: FileTab, disk: Excerpt): OpenDocument {
  const { id, file } = tab;
  const [base, setBase] = useState(() => ({ doc: docOf(disk.content), version: disk.version }));
  const [replaced, setReplaced] = useState<Excerpt['version']>();
  const [doc, setDoc] = useState(base.doc);
  /** The file's bytes when the editing began. */
  const original = useRef<Promise<Blob>>(undefined);
  const saving = useRef<Promise<boolean>>(undefined);
  const dirty = !doc.eq(base.doc);
  const name = nameOf(file);

  function load({ content, version }: Excerpt): void {
    const loaded = docOf(content);
    setBase({ doc: loaded, version });
    setDoc(loaded);
  }

  function edit(next: Text): void {
    if (!dirty && !next.eq(base.doc)) {
      original.current = request(fileUrl(file, base.version ?? undefined))
        .then((response) => response.blob())
        .catch(() => new Blob());
    }
    setDoc(next);
  }

  // For a moment after a save, `disk` is still the version that the save replaced.
  const outdated = disk.version !== base.version && disk.version !== replaced;
  if (disk.version === base.version && replaced !== undefined) setReplaced(undefined);
  else if (outdated && !dirty) load(disk);

  /** Text takes its encoding and line ends from the file that it replaces, so a new file starts as the old bytes. */
  async function putOriginal(to: Place): Promise<{ to: Place; changeId: string }> {
    const { sendFile } = await import('../../transfers/send-file');
    const bytes = new File([(await original.current) ?? ''], name);
    const options = { overwrite: false, signal: new AbortController().signal, onProgress: () => undefined };
    return { to, changeId: await sendFile(bytes, to, options) };
  }

  async function write(ifVersion?: string, earlier: readonly string[] = []): Promise<void> {
    const { version, changeId } = await call('write_text_file', { ...at(file), content: doc.toString(), ifVersion });
    await queryClient.cancelQueries({ queryKey: textKey(tab) });
    const content = doc.sliceString(0, doc.length, disk.content.includes('\r\n') ? '\r\n' : '\n');
    setReplaced(queryClient.getQueryData<Excerpt>(textKey(tab))?.version);
    queryClient.setQueryData<Excerpt>(textKey(tab), { ...disk, content, version });
    setBase({ doc, version });
    announce(t('save.done', { name }), { changeIds: [...earlier, changeId] });
  }

  async function writeCopy(): Promise<void> {
    const { to, changeId } = await writeBeside({ ...file, isFolder: false }, putOriginal);
    const written = await call('write_text_file', { ...at(to), content: doc.toString() });
    announce(t('save.done', { name: nameOf(to) }), { changeIds: [changeId, written.changeId] });
  }

  async function settleLoss(): Promise<boolean> {
    const { choice } = await ask({
      title: t('gone.title', { name }),
      body: t('gone.body'),
      choices: [{ value: 'save', label: t('save') }],
    });
    if (choice) await write(undefined, [(await putOriginal(file)).changeId]);
    return choice !== undefined;
  }

  async function settleConflict(): Promise<boolean> {
    const refusal = await request(fileUrl(file), { method: 'HEAD' }).catch((error: unknown) => error);
    if (hasCode(refusal, 'NOT_FOUND')) return settleLoss();
    const { choice } = await ask({
      title: t('conflict.title', { name }),
      body: t('conflict.body'),
      choices: [
        { value: 'reload', label: t('conflict.reload'), danger: true },
        { value: 'overwrite', label: t('conflict.overwrite'), danger: true },
        { value: 'copy', label: t('conflict.copy') },
      ],
    });
    if (!choice) return false;
    if (choice === 'overwrite') await write();
    else {
      if (choice === 'copy') await writeCopy();
      await queryClient.refetchQueries({ queryKey: textKey(tab), type: 'all' });
      load(queryClient.getQueryData<Excerpt>(textKey(tab)) ?? disk);
    }
    return true;
  }

  function save(): Promise<boolean> {
    const failed = t('save.failed', { name });
    withdrawToast(failed);
    return (saving.current ??= write(base.version ?? undefined)
      .then(
        () => true,
        (error: unknown) => {
          if (hasCode(error, 'CONFLICT') || hasCode(error, 'NOT_FOUND')) return settleConflict();
          throw error;
        },
      )
      .catch((error: unknown) => {
        toastError(error, failed);
        return false;
      })
      .finally(() => (saving.current = undefined)));
  }

  const latestSave = useRef(save);
  useEffect(() => {
    latestSave.current = save;
  });
  useEffect(() => updateTab(id, { save: dirty ? () => latestSave.current() : undefined }), [id, dirty]);

  return { doc, dirty, outdated: outdated && dirty, edit, save, reload: () => load(disk) };
}
