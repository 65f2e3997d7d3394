import './list.css';
import { t } from 'i18next';
import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { keyOf } from '../places/place';
import { useRoute } from '../places/route';
import { SearchView } from '../search/search-view';
import { usePanels } from '../shell/panels';
import { pickAndUpload } from '../transfers/destination';
import { Notice } from '../ui/notice';
import { attempt } from '../ui/toasts';
import { FolderView } from './folder-view';
import { PathBar } from './path-bar';

export function ListPane(): ReactNode {
  const folder = useRoute((route) => route.folder);
  const searching = usePanels(({ search }) => search);
  return (
    <section className="pane list-pane" aria-label={t('list.title')}>
      {folder ? (
        <>
          <PathBar folder={folder} />
          {searching ? <SearchView folder={folder} /> : <FolderView key={keyOf(folder)} folder={folder} />}
        </>
      ) : (
        <Notice icon={FolderOpen} title={t('list.noFolder')} detail={t('list.noFolder.detail')}>
          <button className="button" onClick={() => attempt(pickAndUpload('files'))}>
            {t('command.uploadFiles')}
          </button>
        </Notice>
      )}
    </section>
  );
}
