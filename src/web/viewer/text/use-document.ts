import { Text } from '@codemirror/state';
import { t } from 'i18next';
import { useEffect, useRef, useState } from 'react';
import { writeBeside } from '../../actions/clashes';
import { announce } from '../../actions/undo';
import { at, call, hasCode } from '../../gateway/client';
import { queryClient } from '../../gateway/queries';
import type { ResultOf } from '../../gateway/tool-types';
import { nameOf } from '../../places/place';
import { ask } from '../../ui/questions';
import { toastError } from '../../ui/toasts';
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
  const [doc, edit] = useState(base.doc);
  const saving = useRef<Promise<boolean>>(undefined);
  const dirty = !doc.eq(base.doc);
  const name = nameOf(file);

  function load({ content, version }: Excerpt): void {
    const loaded = docOf(content);
    setBase({ doc: loaded, version });
    edit(loaded);
  }

  // For a moment after a save, `disk` is still the version that the save replaced.
  const outdated = disk.version !== base.version && disk.version !== replaced;
  if (disk.version === base.version && replaced !== undefined) setReplaced(undefined);
  else if (outdated && !dirty) load(disk);

  async function write(ifVersion?: string): Promise<void> {
    const { version, changeId } = await call('write_text_file', { ...at(file), content: doc.toString(), ifVersion });
    await queryClient.cancelQueries({ queryKey: textKey(tab) });
    const content = doc.sliceString(0, doc.length, disk.content.includes('\r\n') ? '\r\n' : '\n');
    setReplaced(queryClient.getQueryData<Excerpt>(textKey(tab))?.version);
    queryClient.setQueryData<Excerpt>(textKey(tab), { ...disk, content, version });
    setBase({ doc, version });
    announce(t('save.done', { name }), { changeIds: [changeId] });
  }

  async function writeCopy(): Promise<void> {
    const { path, changeId } = await writeBeside({ ...file, isFolder: false }, (to) => call('create_file', at(to)));
    const written = await call('write_text_file', { ...file, path, content: doc.toString() });
    announce(t('save.done', { name: nameOf({ ...file, path }) }), { changeIds: [changeId, written.changeId] });
  }

  async function settleConflict(): Promise<boolean> {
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
    return (saving.current ??= write(base.version ?? undefined)
      .then(
        () => true,
        (error: unknown) => {
          if (hasCode(error, 'CONFLICT') || hasCode(error, 'NOT_FOUND')) return settleConflict();
          throw error;
        },
      )
      .catch((error: unknown) => {
        toastError(error, t('save.failed', { name }));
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
