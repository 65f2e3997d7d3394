import './search.css';
import { t } from 'i18next';
import { CaseSensitive, EyeOff, Regex, Search } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { labelOf } from '../places/label';
import type { Place } from '../places/place';
import { usePanels } from '../shell/panels';
import { Failure } from '../ui/failure';
import { IconButton } from '../ui/icon-button';
import { Loading } from '../ui/loading';
import { Notice } from '../ui/notice';
import { Segmented } from '../ui/segmented';
import { useDebounced } from '../ui/use-debounced';
import { HitList } from './hit-list';
import { useSearch, type SearchRequest } from './use-search';

const TOGGLES = [
  ['caseSensitive', CaseSensitive, 'search.matchCase'],
  ['isRegex', Regex, 'search.regex'],
  ['includeIgnored', EyeOff, 'search.ignored'],
] as const;

const BLANK: SearchRequest = { by: 'name', query: '', caseSensitive: false, isRegex: false, includeIgnored: false };

export function SearchView({ folder }: { readonly folder: Place }): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState(BLANK);
  const request = useDebounced(typed, 200);
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = useSearch(folder, request);
  const hits = data?.pages.flatMap(({ matches }) => matches) ?? [];
  const { totalMatches = 0, notes = [] } = data?.pages[0] ?? {};
  const change = (fields: Partial<SearchRequest>): void => setTyped({ ...typed, ...fields });
  const prompt = t('search.below', { folder: labelOf(folder) });

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') usePanels.setState({ search: false });
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [...(root.current?.querySelectorAll<HTMLElement>('input, .hits button') ?? [])];
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  }

  function results(): ReactNode {
    if (!request.query) return <Notice icon={Search} title={prompt} detail={t(`search.${typed.by}.detail`)} />;
    if (error) return <Failure error={error} />;
    if (!data) return <Loading />;
    if (hits.length === 0) {
      return (
        <Notice icon={Search} title={t('list.noMatch', { filter: request.query })}>
          {!request.includeIgnored && (
            <button className="button" onClick={() => change({ includeIgnored: true })}>
              {t('search.ignoredToo')}
            </button>
          )}
        </Notice>
      );
    }
    return (
      <div className="hits">
        <HitList folder={folder} hits={hits} request={request} />
        {hasNextPage && (
          <button className="button" disabled={isFetching} onClick={() => void fetchNextPage()}>
            {t('showMore')}
          </button>
        )}
      </div>
    );
  }

  return (
    <div ref={root} className="pane grow" role="search" onKeyDown={onKeyDown}>
      <div className="bar search-bar">
        <label className="field grow">
          <Search />
          <input
            aria-label={t('search.title')}
            placeholder={t('search.title')}
            value={typed.query}
            spellCheck={false}
            autoFocus
            onChange={(event) => change({ query: event.target.value })}
            onKeyDown={({ key }) => key === 'Enter' && request.query && void refetch()}
          />
          {TOGGLES.filter(([name]) => typed.by === 'content' || name === 'includeIgnored').map(
            ([name, icon, label]) => (
              <IconButton
                key={name}
                icon={icon}
                label={t(label)}
                aria-pressed={typed[name]}
                onClick={() => change({ [name]: !typed[name] })}
              />
            ),
          )}
        </label>
        <Segmented
          label={t('search.by')}
          value={typed.by}
          options={[
            ['name', t('column.name')],
            ['content', t('search.content')],
          ]}
          onChange={(by) => change({ by })}
        />
      </div>
      {results()}
      <div className="bar status-bar" role="status">
        <span className="clip" title={notes.join(' ')}>
          {data && [t('search.count', { count: totalMatches }), ...notes.slice(totalMatches === 0 ? 1 : 0)].join(' · ')}
        </span>
      </div>
    </div>
  );
}
