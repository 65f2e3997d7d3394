import { useEffect } from 'react';
import { moveOrCopy } from '../actions/move';
import { isSame, isWithin, keyOf, parentOf, placeOf, type Place } from '../places/place';
import { useRoute } from '../places/route';
import { attempt } from '../ui/toasts';
import { uploadTo } from './destination';
import { ENTRIES_TYPE, useDragging } from './dragging';
import { readDropped } from './incoming';

type Drop =
  { readonly how: 'move' | 'copy'; readonly folder: Place } | { readonly how: 'upload'; readonly folder?: Place };

/** What letting go here would do. An element takes drops for a folder by naming it in `data-folder`. */
function dropOf({ target, dataTransfer, ctrlKey, altKey }: DragEvent): Drop | undefined {
  const key = target instanceof Element ? target.closest('[data-folder]')?.getAttribute('data-folder') : undefined;
  const folder = key ? placeOf(key) : undefined;
  if (dataTransfer?.types.includes(ENTRIES_TYPE)) {
    const how = ctrlKey || altKey ? 'copy' : 'move';
    const { entries } = useDragging.getState();
    if (!folder || entries.length === 0) return undefined;
    const pointless = entries.some(
      (entry) => isWithin(folder, entry) || (how === 'move' && isSame(parentOf(entry), folder)),
    );
    return pointless ? undefined : { how, folder };
  }
  if (!dataTransfer?.types.includes('Files')) return undefined;
  const route = useRoute.getState();
  return { how: 'upload', folder: folder ?? (route.tool === undefined ? route.folder : undefined) };
}

function clearHint(): void {
  useDragging.setState({ over: undefined, uploading: false });
}

function onDragOver(event: DragEvent): void {
  const drop = dropOf(event);
  useDragging.setState({ over: drop?.folder && keyOf(drop.folder), uploading: drop?.how === 'upload' });
  if (!drop || !event.dataTransfer) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = drop.how === 'move' ? 'move' : 'copy';
}

function onDrop(event: DragEvent): void {
  const drop = dropOf(event);
  clearHint();
  if (!drop || !event.dataTransfer) return;
  // The editor would otherwise paste a dropped file's text into the open one.
  event.stopPropagation();
  event.preventDefault();
  if (drop.how === 'upload') attempt(readDropped(event.dataTransfer).then((found) => uploadTo(drop.folder, found)));
  else attempt(moveOrCopy(drop.how, useDragging.getState().entries, drop.folder));
}

/** Takes drops anywhere on the page: files from outside, and entries dragged within it. */
export function useDrops(): void {
  useEffect(() => {
    const controller = new AbortController();
    const options = { capture: true, signal: controller.signal };
    addEventListener('dragenter', onDragOver, options);
    addEventListener('dragover', onDragOver, options);
    addEventListener('drop', onDrop, options);
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? clearHint(), options);
    addEventListener('dragend', () => useDragging.setState(useDragging.getInitialState(), true), options);
    return () => controller.abort();
  }, []);
}
