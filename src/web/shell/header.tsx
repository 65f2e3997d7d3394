import { t } from 'i18next';
import { History, Monitor, Server, Settings, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WebSession } from '../../server/web/session';
import { go, hashOf, useRoute } from '../places/route';
import { IconButton } from '../ui/icon-button';
import { shortcutLabel } from '../ui/shortcut';
import { useShortcut } from '../ui/use-shortcut';
import logo from './logo.svg';
import { toggleTerminal, usePanels } from './panels';

const TERMINAL_KEY = 'Ctrl+`';

export function Header({ session, stopped }: { readonly session?: WebSession; readonly stopped: boolean }): ReactNode {
  const route = useRoute();
  const { terminal, history } = usePanels();
  const onTools = route.tool !== undefined;
  const onFiles = (run: () => void) => () => {
    go({ tool: undefined });
    run();
  };
  useShortcut(TERMINAL_KEY, onFiles(toggleTerminal));

  return (
    <header className="header">
      <h1>
        <img src={logo} alt="" />
        <span>Workspace Gateway</span>
      </h1>
      <nav aria-label={t('nav.pages')}>
        <a href={hashOf({ ...route, tool: undefined })} aria-current={onTools ? undefined : 'page'}>
          {t('nav.files')}
        </a>
        <a href={hashOf({ ...route, tool: '' })} aria-current={onTools ? 'page' : undefined}>
          {t('nav.tools')}
        </a>
      </nav>
      <span className="grow" />
      {session && (
        <span className="machine" data-stopped={stopped} title={t('machine.title', { name: session.machine })}>
          <span className="dot" />
          {session.remote ? <Server /> : <Monitor />}
          <span className="clip">{session.machine}</span>
          <span className="muted wide-only">{t(session.remote ? 'machine.remote' : 'machine.local')}</span>
        </span>
      )}
      <IconButton
        className="wide-only"
        icon={SquareTerminal}
        label={t('terminal.title')}
        shortcut={shortcutLabel(TERMINAL_KEY)}
        aria-pressed={terminal}
        onClick={onFiles(toggleTerminal)}
      />
      <IconButton
        icon={History}
        label={t('history.title')}
        aria-pressed={history}
        onClick={onFiles(() => usePanels.setState({ history: !history }))}
      />
      <IconButton icon={Settings} label={t('settings.title')} onClick={() => usePanels.setState({ settings: true })} />
    </header>
  );
}
