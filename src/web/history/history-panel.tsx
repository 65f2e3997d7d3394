import './history.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { History, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call } from '../gateway/client';
import { POLL_MS } from '../gateway/queries';
import { usePanels } from '../shell/panels';
import { Failure } from '../ui/failure';
import { IconButton } from '../ui/icon-button';
import { Loading } from '../ui/loading';
import { Notice } from '../ui/notice';
import { ChangeItem } from './change-item';

const PAGE = 50;

export function HistoryPanel(): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const { data, error } = useQuery({
    queryKey: ['files', 'changes', limit],
    queryFn: ({ signal }) => call('list_changes', { limit }, signal),
    refetchInterval: POLL_MS,
    placeholderData: keepPreviousData,
  });
  const close = (): void => usePanels.setState({ history: false });

  return (
    <aside
      className="pane history"
      aria-label={t('history.title')}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <div className="bar top-bar">
        <h2 className="grow">{t('history.title')}</h2>
        <IconButton icon={X} label={t('close')} autoFocus onClick={close} />
      </div>
      {!data && (error ? <Failure error={error} /> : <Loading />)}
      {data?.items.length === 0 && (
        <Notice icon={History} title={t('history.empty')} detail={t('history.empty.detail')} />
      )}
      {data && data.items.length > 0 && (
        <ol className="changes">
          {data.items.map((change) => (
            <ChangeItem key={change.id} change={change} />
          ))}
          {data.truncated && (
            <li>
              <button className="button grow" onClick={() => setLimit(limit + PAGE)}>
                {t('showMore')}
              </button>
            </li>
          )}
        </ol>
      )}
    </aside>
  );
}
