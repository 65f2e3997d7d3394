import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { FolderOpen, ListFilter } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { openFolder } from '../actions/open';
import { hasCode } from '../gateway/client';
import { isFolder, listingQuery } from '../gateway/listing';
import { childOf, parentOf, type Place } from '../places/place';
import { usePreferences } from '../settings/preferences';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { Notice } from '../ui/notice';
import { filterItems, sortItems } from './arrange';
import { EntryList } from './entry-list';
import { ListStatus } from './list-status';
import { useSelection } from './selection';
import { Toolbar } from './toolbar';

export function FolderView({ folder }: { readonly folder: Place }): ReactNode {
  const { data, error } = useQuery(listingQuery(folder));
  const { sort, showHidden } = usePreferences();
  const { names, naming } = useSelection(folder);
  const [filter, setFilter] = useState('');
  // While the gateway is away, the last listing is of more use than an error.
  const failure = data && hasCode(error, 'UNAVAILABLE') ? null : error;
  const all = failure ? undefined : data?.items;
  const sorted = useMemo(() => sortItems(all ?? [], sort), [all, sort]);
  const items = useMemo(() => filterItems(sorted, filter, showHidden), [sorted, filter, showHidden]);
  const selected = useMemo(() => (names.size > 0 ? items.filter(({ name }) => names.has(name)) : []), [items, names]);
  const target = useMemo(
    () => ({ folder, entries: selected.map((item) => ({ ...childOf(folder, item.name), isFolder: isFolder(item) })) }),
    [folder, selected],
  );

  function placeholder(): ReactNode {
    if (failure) {
      return (
        <Failure title={t('list.cannotOpen')} error={failure}>
          {folder.path && (
            <button className="button" onClick={() => openFolder(parentOf(folder))}>
              {t('list.up')}
            </button>
          )}
        </Failure>
      );
    }
    if (!all) return <Loading />;
    if (items.length > 0 || naming) return undefined;
    if (all.length === 0) return <Notice icon={FolderOpen} title={t('list.empty')} detail={t('list.empty.detail')} />;
    return <Notice icon={ListFilter} title={filter ? t('list.noMatch', { filter }) : t('list.onlyHidden')} />;
  }

  return (
    <>
      <Toolbar target={target} filter={filter} onFilter={setFilter} />
      <EntryList items={items} target={target} placeholder={placeholder()} />
      <ListStatus listing={failure ? undefined : data} shown={items.length} selected={selected} />
    </>
  );
}
