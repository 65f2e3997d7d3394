import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import type { Place } from '../places/place';
import { FolderTree } from '../tree/folder-tree';
import { Modal } from '../ui/modal';

export function FolderDialog({ answer }: { readonly answer: (folder?: Place) => void }): ReactNode {
  const [folder, setFolder] = useState<Place>();
  return (
    <Modal title={t('upload.where.title')} description={t('upload.where.body')} onClose={() => answer()}>
      <div className="folder-choice">
        <FolderTree selected={folder} onSelect={setFolder} />
      </div>
      <div className="buttons">
        <button className="button" onClick={() => answer()}>
          {t('cancel')}
        </button>
        <button className="button primary" disabled={!folder} onClick={() => answer(folder)}>
          {t('upload.here')}
        </button>
      </div>
    </Modal>
  );
}
