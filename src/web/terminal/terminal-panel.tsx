import './terminal.css';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { ChevronDown, Plus, SquareTerminal } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { at, call } from '../gateway/client';
import { labelOf } from '../places/label';
import { useRoute } from '../places/route';
import { toggleTerminal } from '../shell/panels';
import { Failure } from '../ui/failure';
import { IconButton } from '../ui/icon-button';
import { Loading } from '../ui/loading';
import { ask } from '../ui/questions';
import { TabStrip } from '../ui/tab-strip';
import { attempt } from '../ui/toasts';
import { CommandBox } from './command-box';
import { refreshTabs, tabsQuery, type TerminalTab } from './queries';
import { Transcript } from './transcript';

async function closeTab({ tabId, title, status }: TerminalTab): Promise<void> {
  if (status === 'running') {
    const { choice } = await ask({
      title: t('terminal.close.title', { name: title }),
      body: t('terminal.close.body'),
      choices: [{ value: 'close', label: t('terminal.close.confirm'), danger: true }],
    });
    if (!choice) return;
  }
  await call('close_terminal_tab', { tabId });
  await refreshTabs();
}

export default function TerminalPanel(): ReactNode {
  const { data: tabs, error } = useQuery(tabsQuery);
  const folder = useRoute((route) => route.folder);
  const [chosenId, setChosenId] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  if (!tabs) return error ? <Failure error={error} /> : <Loading />;

  // Pinned once shown, so that a tab that an agent opens never takes the place of the one being typed in.
  const active = tabs.find(({ tabId }) => tabId === chosenId) ?? tabs.at(-1);
  if (active && active.tabId !== chosenId) setChosenId(active.tabId);

  async function addTab(): Promise<string> {
    if (!folder) throw new Error(t('list.noFolder'));
    const { workspaceId, path: cwdPath } = at(folder);
    const { tabId } = await call('new_terminal_tab', { workspaceId, cwdPath, title: labelOf(folder).slice(0, 100) });
    await refreshTabs();
    setChosenId(tabId);
    box.current?.focus();
    return tabId;
  }

  async function run(command: string): Promise<void> {
    await call('start_terminal_execution', { command, tabId: active?.tabId ?? (await addTab()), timeoutMs: 0 });
    await refreshTabs();
  }

  return (
    <>
      <div className="terminal-bar">
        {active ? (
          <TabStrip
            label={t('terminal.tabs')}
            closeLabel={t('close')}
            tabs={tabs.map(({ tabId, title, cwd, status }) => ({
              id: tabId,
              label: title,
              title: cwd,
              icon: <SquareTerminal />,
              mark: status === 'running' ? t('terminal.running') : undefined,
            }))}
            activeId={active.tabId}
            onSelect={setChosenId}
            onClose={(id) => attempt(closeTab(tabs.find(({ tabId }) => tabId === id) ?? active))}
          />
        ) : (
          <h2>{t('terminal.title')}</h2>
        )}
        <IconButton icon={Plus} label={t('terminal.new')} onClick={() => attempt(addTab())} />
        <span className="grow" />
        <IconButton className="wide-only" icon={ChevronDown} label={t('terminal.hide')} onClick={toggleTerminal} />
      </div>
      <Transcript key={active?.tabId} executions={active?.recentCommands ?? []} />
      <CommandBox ref={box} tab={active} onRun={run} />
    </>
  );
}
