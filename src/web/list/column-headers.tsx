import { t } from 'i18next';
import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePreferences } from '../settings/preferences';

const KEYS = ['name', 'type', 'size', 'modified'] as const;

export function ColumnHeaders({ height }: { readonly height: number }): ReactNode {
  const sort = usePreferences((preferences) => preferences.sort);
  return (
    <div className="column-headers" role="row" aria-rowindex={1} style={{ height }}>
      {KEYS.map((key) => {
        const isSorted = key === sort.key;
        const order = sort.descending ? 'descending' : 'ascending';
        return (
          <div key={key} className={`cell-${key}`} role="columnheader" aria-sort={isSorted ? order : undefined}>
            <button
              onClick={() => usePreferences.setState({ sort: { key, descending: isSorted && !sort.descending } })}
            >
              {t(`column.${key}`)}
              {isSorted && (sort.descending ? <ArrowDown /> : <ArrowUp />)}
            </button>
          </div>
        );
      })}
    </div>
  );
}
