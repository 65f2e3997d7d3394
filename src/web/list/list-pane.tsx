import './list.css';
import { t } from 'i18next';
import { FolderOpen } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { keyOf } from '../places/place';
import { useRoute } from '../places/route';
import { usePanels } from '../shell/panels';
import { pickAndUpload } from '../transfers/destination';
import { Notice } from '../ui/notice';
import { OnDemand } from '../ui/on-demand';
import { attempt } from '../ui/toasts';
import { FolderView } from './folder-view';
import { PathBar } from './path-bar';

const SearchView = lazy(() => import('../search/search-view'));

export function ListPane(): ReactNode {
  const folder = useRoute((route) => route.folder);
  const searching = usePanels(({ search }) => search);
  return (
    <section className="pane list-pane" aria-label={t('list.title')}>
      {folder ? (
        <>
          <PathBar folder={folder} />
          {searching ? (
            <OnDemand>
              <SearchView folder={folder} />
            </OnDemand>
          ) : (
            <FolderView key={keyOf(folder)} folder={folder} />
          )}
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
