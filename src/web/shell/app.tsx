import './shell.css';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { Unplug } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { sessionQuery, workspacesQuery } from '../gateway/queries';
import { useLanguage } from '../i18n/language';
import { useRoute } from '../places/route';
import { useAppearance } from '../settings/use-appearance';
import { Loading } from '../ui/loading';
import { OnDemand } from '../ui/on-demand';
import { FilesPage } from './files-page';
import { Header } from './header';
import { Overlays } from './overlays';
import { useFirstPlace } from './use-first-place';
import { usePageTitle } from './use-page-title';

const ToolsPage = lazy(() => import('../tools/tools-page'));

export function App(): ReactNode {
  const { data: session, isError: stopped } = useQuery(sessionQuery);
  const { data: workspaces } = useQuery(workspacesQuery);
  const onTools = useRoute(({ tool }) => tool !== undefined);
  const placed = useFirstPlace(session, workspaces);
  useLanguage();
  useAppearance(session?.language);
  usePageTitle(session?.machine);

  return (
    <div className="app">
      <Header session={session} stopped={stopped} />
      {stopped && (
        <div className="banner stopped" role="alert">
          <Unplug />
          <span>
            <strong>{t('stopped.title')}</strong> {t('stopped.detail')}
          </span>
        </div>
      )}
      <main>
        {/* Hidden, not removed, so that unsaved text survives a look at the tools. */}
        {placed ? <FilesPage hidden={onTools} /> : !stopped && <Loading />}
        {placed && onTools && (
          <OnDemand>
            <ToolsPage />
          </OnDemand>
        )}
      </main>
      <Overlays />
    </div>
  );
}
