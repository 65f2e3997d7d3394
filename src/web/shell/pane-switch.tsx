import { t } from 'i18next';
import { Files, FileText, FolderTree, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { showPane, usePanels } from './panels';

const PANES = [
  ['tree', FolderTree, 'tree.title'],
  ['list', Files, 'list.title'],
  ['viewer', FileText, 'viewer.title'],
  ['terminal', SquareTerminal, 'terminal.title'],
] as const;

/** The bottom bar of a narrow screen, which has room for one pane at a time. */
export function PaneSwitch(): ReactNode {
  const shown = usePanels(({ pane }) => pane);
  return (
    <nav className="pane-switch" aria-label={t('nav.panes')}>
      {PANES.map(([pane, Icon, label]) => (
        <button key={pane} aria-pressed={pane === shown} onClick={() => showPane(pane)}>
          <Icon />
          {t(label)}
        </button>
      ))}
    </nav>
  );
}
