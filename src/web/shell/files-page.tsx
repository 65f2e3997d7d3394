import { t } from 'i18next';
import { lazy, type CSSProperties, type ReactNode } from 'react';
import { HistoryPanel } from '../history/history-panel';
import { ListPane } from '../list/list-pane';
import { usePreferences } from '../settings/preferences';
import { TreePane } from '../tree/tree-pane';
import { OnDemand } from '../ui/on-demand';
import { Splitter } from '../ui/splitter';
import { ViewerPane } from '../viewer/viewer-pane';
import { PaneSwitch } from './pane-switch';
import { usePanels } from './panels';
import { usePaneKeys } from './use-pane-keys';

const TerminalPanel = lazy(() => import('../terminal/terminal-panel'));

export function FilesPage({ hidden }: { readonly hidden: boolean }): ReactNode {
  const { pane, terminal, history } = usePanels();
  const { treeWidth, listWidth, terminalHeight } = usePreferences();
  usePaneKeys();
  const sizes = { '--tree': `${treeWidth}px`, '--list': `${listWidth}px`, '--terminal': `${terminalHeight}px` };
  return (
    <div className="files-page" hidden={hidden} data-pane={pane} style={sizes as CSSProperties}>
      <TreePane />
      <Splitter label={t('resize.tree')} size="treeWidth" min={150} max={600} />
      <div className="work">
        <div className="panes">
          <ListPane />
          <Splitter label={t('resize.list')} size="listWidth" min={300} max={1800} />
          <ViewerPane />
        </div>
        {terminal && (
          <>
            <Splitter label={t('resize.terminal')} size="terminalHeight" min={130} max={1200} />
            <section className="pane terminal-pane" aria-label={t('terminal.title')}>
              <OnDemand>
                <TerminalPanel />
              </OnDemand>
            </section>
          </>
        )}
      </div>
      {history && <HistoryPanel />}
      <PaneSwitch />
    </div>
  );
}
