import { t } from 'i18next';
import { Eye, EyeOff, LayoutGrid, List } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Item, Listing } from '../gateway/listing';
import { formatBytes, formatNumber } from '../i18n/format';
import { usePreferences, type Preferences } from '../settings/preferences';
import { IconButton } from '../ui/icon-button';

interface Props {
  readonly listing: Listing | undefined;
  readonly shown: number;
  readonly selected: readonly Item[];
}

function summary({ listing, shown, selected }: Props): string {
  if (!listing) return '';
  const { totalItems: count, items } = listing;
  const bytes = selected.reduce((sum, { size }) => sum + size, 0);
  return [
    shown === count ? t('list.count', { count }) : t('list.countOf', { count, shown: formatNumber(shown) }),
    items.length < count && t('loading'),
    selected.length > 0 && t('list.selected', { count: selected.length }),
    bytes > 0 && formatBytes(bytes),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function ListStatus(props: Props): ReactNode {
  const { layout, showHidden } = usePreferences();
  const set = (change: Partial<Preferences>): unknown => usePreferences.setState(change);
  return (
    <div className="bar status-bar">
      <span className="grow clip" role="status">
        {summary(props)}
      </span>
      <IconButton
        icon={showHidden ? Eye : EyeOff}
        label={t('list.showHidden')}
        role="switch"
        aria-checked={showHidden}
        onClick={() => set({ showHidden: !showHidden })}
      />
      <IconButton
        icon={List}
        label={t('list.asList')}
        aria-pressed={layout === 'list'}
        onClick={() => set({ layout: 'list' })}
      />
      <IconButton
        icon={LayoutGrid}
        label={t('list.asGrid')}
        aria-pressed={layout === 'grid'}
        onClick={() => set({ layout: 'grid' })}
      />
    </div>
  );
}
