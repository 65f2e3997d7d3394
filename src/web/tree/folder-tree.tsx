import './tree.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { t } from 'i18next';
import { useCallback, useEffect, useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { labelOf } from '../places/label';
import { keyOf, parentOf, placeOf, trailOf, type Place } from '../places/place';
import { ROW_HEIGHT } from '../ui/density';
import { useTypeAhead } from '../ui/use-type-ahead';
import { TreeRow } from './tree-row';
import { useTreeNodes } from './use-tree-nodes';

interface Props {
  readonly selected: Place | undefined;
  readonly onSelect: (folder: Place) => void;
  readonly onMenu?: (folder: Place) => void;
  /** Gets the keys that the tree has no use for, and says whether it took one. */
  readonly onKey?: (event: globalThis.KeyboardEvent, focused: Place) => boolean;
}

const HEADING_HEIGHT = 34;

export function FolderTree({ selected, onSelect, onMenu, onKey }: Props): ReactNode {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const selectedKey = selected && keyOf(selected);
  const [expanded, setExpanded] = useState<ReadonlySet<string>>(new Set());
  const [focusedKey, setFocusedKey] = useState<string>();
  const nodes = useTreeNodes(expanded);
  const typeAhead = useTypeAhead();
  const found = nodes.findIndex(({ key }) => key === focusedKey);
  const focused = Math.max(0, found);
  const rows = useVirtualizer({
    count: nodes.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => nodes[index]?.key ?? index, [nodes]),
    estimateSize: (index) => ROW_HEIGHT + (nodes[index]?.startsGroup ? HEADING_HEIGHT : 0),
    overscan: 10,
  });

  useEffect(() => {
    if (!selectedKey) return;
    setExpanded((before) => new Set([...before, ...trailOf(placeOf(selectedKey)).map(keyOf)]));
    setFocusedKey(selectedKey);
  }, [selectedKey]);
  useEffect(() => {
    if (found >= 0) rows.scrollToIndex(found);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- rows that come and go above must not move the view
  }, [focusedKey, found >= 0]);

  function toggle(key: string): void {
    const next = new Set(expanded);
    if (!next.delete(key)) next.add(key);
    setExpanded(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const node = nodes[focused];
    if (!node) return;
    const focus = (index: number): void => setFocusedKey(nodes[index]?.key ?? node.key);
    const choose = (): void => onSelect(node.place);
    const handle = {
      ArrowDown: () => focus(focused + 1),
      ArrowUp: () => focus(focused - 1),
      Home: () => focus(0),
      End: () => focus(nodes.length - 1),
      ArrowRight: () => (node.expanded === false ? toggle(node.key) : node.expanded && focus(focused + 1)),
      ArrowLeft: () => (node.expanded ? toggle(node.key) : setFocusedKey(keyOf(parentOf(node.place)))),
      Enter: choose,
      ' ': choose,
    }[event.key];
    if (handle && !event.altKey) {
      event.preventDefault();
      handle();
    } else if (!onKey?.(event.nativeEvent, node.place)) {
      focus(
        typeAhead(
          event,
          nodes.map(({ place }) => labelOf(place)),
          focused,
        ) ?? focused,
      );
    }
  }

  const shown = rows.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="tree"
      role="tree"
      tabIndex={0}
      aria-label={t('tree.title')}
      aria-activedescendant={shown.some(({ index }) => index === focused) ? `${id}-${focused}` : undefined}
      onKeyDown={onKeyDown}
      // A long press opens the menu with no contextmenu event on iOS.
      onPointerDown={({ target }) => {
        const key = (target as Element).closest('[data-folder]')?.getAttribute('data-folder');
        if (!key) return;
        setFocusedKey(key);
        onMenu?.(placeOf(key));
      }}
      onContextMenu={() => nodes[focused] && onMenu?.(nodes[focused].place)}
    >
      <div className="virtual" style={{ height: rows.getTotalSize() }}>
        {shown.map(({ index, start, size }) => {
          const node = nodes[index];
          return (
            node && (
              <div key={node.key} className="tree-slot" style={{ top: start, height: size }}>
                {node.startsGroup && (
                  <div className="tree-heading" aria-hidden>
                    {t(node.workspace?.source === 'workspace' ? 'tree.workspace' : 'tree.machine')}
                  </div>
                )}
                <TreeRow
                  id={`${id}-${index}`}
                  node={node}
                  selected={node.key === selectedKey}
                  focused={index === focused}
                  onToggle={() => toggle(node.key)}
                  onSelect={() => {
                    if (node.key === selectedKey) toggle(node.key);
                    onSelect(node.place);
                  }}
                />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
