import { useVirtualizer } from '@tanstack/react-virtual';
import { t } from 'i18next';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { CommandContextMenu } from '../actions/command-context-menu';
import type { Target } from '../actions/commands';
import { watchAround, type Item } from '../gateway/listing';
import { keyOf } from '../places/place';
import { usePreferences } from '../settings/preferences';
import { ROW_HEIGHT } from '../ui/density';
import { useWidth } from '../ui/use-width';
import { ColumnHeaders } from './column-headers';
import { EntryView } from './entry-view';
import { focusList, LIST_ID } from './list-focus';
import { NewEntry } from './new-entry';
import { useSelection } from './selection';
import { useListKeys } from './use-list-keys';
import { useListPointer } from './use-list-pointer';

interface Props {
  readonly items: readonly Item[];
  readonly target: Target;
  /** Shown over the list while it is loading, empty or failed. */
  readonly placeholder: ReactNode;
}

const TILE = { width: 116, height: 128 };
const HEADER_HEIGHT = 30;

export function EntryList({ items, target, placeholder }: Props): ReactNode {
  const { folder } = target;
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const { names, focus, naming } = useSelection(folder);
  const tiled = usePreferences(({ layout }) => layout === 'grid');
  const width = useWidth(scroller);
  const columns = tiled ? Math.max(1, Math.floor(width / TILE.width)) : 1;
  const geometry = { columns, cellWidth: width / columns, rowHeight: tiled ? TILE.height : ROW_HEIGHT };
  const order = useMemo(() => items.map(({ name }) => name), [items]);
  const focused = useMemo(() => (focus === undefined ? -1 : order.indexOf(focus)), [order, focus]);
  const { box, handlers } = useListPointer({ items, order, target, geometry, scroller, content });
  const onKeyDown = useListKeys(target, order, focused, geometry);
  const rowCount = Math.ceil(items.length / columns);
  const rows = useVirtualizer({
    count: rowCount,
    getScrollElement: () => scroller.current,
    estimateSize: () => geometry.rowHeight,
    // The headers take up this much above the rows, and stay in view.
    paddingEnd: HEADER_HEIGHT,
    scrollPaddingEnd: HEADER_HEIGHT,
    overscan: tiled ? 2 : 8,
  });

  useEffect(() => rows.measure(), [rows, tiled]);
  useEffect(() => {
    if (focused >= 0) rows.scrollToIndex(Math.floor(focused / columns));
    // eslint-disable-next-line react-hooks/exhaustive-deps -- entries that come and go above must not move the view
  }, [focus, focused >= 0, tiled, naming]);
  useEffect(() => {
    // Opening a folder removes the list that had the focus.
    if (document.activeElement === document.body) focusList();
  }, []);

  const shown = rows.getVirtualItems();
  const firstShown = order[(shown[0]?.index ?? 0) * columns];
  useEffect(() => watchAround(folder, firstShown), [folder, firstShown]);
  const focusShown = shown.some(({ index }) => index === Math.floor(focused / columns));
  return (
    <div className="entries-frame" data-folder={keyOf(folder)}>
      {naming && naming.kind !== 'rename' && <NewEntry key={naming.kind} folder={folder} kind={naming.kind} />}
      <CommandContextMenu target={target}>
        <div
          id={LIST_ID}
          ref={scroller}
          className={tiled ? 'entries tiles' : 'entries rows'}
          role="grid"
          tabIndex={0}
          aria-label={t('list.title')}
          aria-multiselectable
          aria-rowcount={rowCount + 1}
          aria-activedescendant={focusShown ? `${LIST_ID}-${focused}` : undefined}
          onKeyDown={onKeyDown}
          {...handlers}
        >
          <ColumnHeaders height={HEADER_HEIGHT} />
          <div
            ref={content}
            className="virtual"
            role="rowgroup"
            style={{ height: rows.getTotalSize() - HEADER_HEIGHT }}
          >
            {shown.map(({ index: row, start }) => {
              const place = { 'aria-rowindex': row + 2, style: { top: start, height: geometry.rowHeight } };
              const cells = items.slice(row * columns, (row + 1) * columns).map((item, column) => {
                const index = row * columns + column;
                const state = { index, selected: names.has(item.name), focused: index === focused };
                const renaming = naming?.kind === 'rename' && naming.name === item.name;
                const own = tiled ? { style: { width: geometry.cellWidth } } : place;
                return <EntryView key={item.name} {...{ folder, item, tiled, renaming, ...state, ...own }} />;
              });
              return tiled ? (
                <div key={row} className="tile-row" role="row" {...place}>
                  {cells}
                </div>
              ) : (
                cells[0]
              );
            })}
            {box && <div className="marquee" style={box} />}
          </div>
        </div>
      </CommandContextMenu>
      {placeholder}
    </div>
  );
}
