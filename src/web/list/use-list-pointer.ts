import { useRef, type DOMAttributes, type MouseEvent, type RefObject } from 'react';
import type { Target } from '../actions/commands';
import { openEntry } from '../actions/open';
import { isFolder, type Item } from '../gateway/listing';
import { childOf } from '../places/place';
import { startDrag } from '../transfers/dragging';
import { hasMod } from '../ui/shortcut';
import { indexesIn, type Box, type Geometry } from './geometry';
import { picked, selectNames, updateSelection, useSelection } from './selection';
import { useMarquee } from './use-marquee';

interface Options {
  readonly items: readonly Item[];
  readonly order: readonly string[];
  readonly target: Target;
  readonly geometry: Geometry;
  readonly scroller: RefObject<HTMLElement | null>;
  readonly content: RefObject<HTMLElement | null>;
}

/**
 * With a mouse, dragging a name or a selected entry moves it, and dragging from anywhere else draws a box.
 * With a finger, a tap opens, and a tap on the icon selects.
 */
export function useListPointer({ items, order, target, geometry, scroller, content }: Options): {
  box: Box | undefined;
  handlers: DOMAttributes<HTMLElement>;
} {
  const { folder } = target;
  const selection = useSelection(folder);
  const [box, startBox] = useMarquee(scroller, content);
  const press = useRef({ touch: false, narrows: false });

  const within = (event: MouseEvent, selector: string): Element | null => (event.target as Element).closest(selector);
  const itemAt = (event: MouseEvent): Item | undefined =>
    items[Number(within(event, '[data-index]')?.getAttribute('data-index') ?? -1)];
  const isControl = (event: MouseEvent): boolean => within(event, 'input, button') !== null;
  const open = (item: Item): void => openEntry({ ...childOf(folder, item.name), isFolder: isFolder(item) });
  const pick = ({ name }: Item, toggle: boolean, extend: boolean): void =>
    updateSelection(folder, picked(selection, order, name, { toggle, extend }));

  const handlers: DOMAttributes<HTMLElement> = {
    onPointerDown(event) {
      const item = itemAt(event);
      const onScrollbar =
        event.target === scroller.current && event.nativeEvent.offsetX >= geometry.cellWidth * geometry.columns;
      const adding = hasMod(event) || event.shiftKey;
      const wasSelected = item !== undefined && selection.names.has(item.name);
      press.current = { touch: event.pointerType === 'touch', narrows: wasSelected && !adding };
      if (isControl(event) || onScrollbar || press.current.touch || event.button !== 0) return;

      // A press on a selection may be the start of dragging all of it, so it narrows only on the click.
      if (item && !press.current.narrows) pick(item, hasMod(event), event.shiftKey);
      if (!item && !adding) selectNames(folder, []);
      if (wasSelected || within(event, '.entry-handle')) return;
      const kept = adding ? [...selection.names] : [];
      startBox(event, (drawn) => {
        const touched = indexesIn(drawn, geometry, order.length).flatMap((index) => order[index] ?? []);
        updateSelection(folder, { names: new Set(kept.concat(touched)) });
      });
    },
    onClick(event) {
      const item = itemAt(event);
      if (!item || isControl(event)) return;
      if (!press.current.touch) return void (press.current.narrows && pick(item, false, false));
      if (within(event, '.entry-icon')) pick(item, true, false);
      else open(item);
    },
    onDoubleClick(event) {
      const item = itemAt(event);
      if (item && !isControl(event) && !press.current.touch && !hasMod(event)) open(item);
    },
    onContextMenu(event) {
      const item = itemAt(event);
      // The menu key sends this to the list itself, and means the selection.
      if (!item && event.button === 2) selectNames(folder, []);
      if (item && !selection.names.has(item.name)) pick(item, false, false);
    },
    onDragStart(event) {
      if (isControl(event)) return;
      if (box || target.entries.length === 0) event.preventDefault();
      else startDrag(event, target.entries);
    },
  };
  return { box, handlers };
}
