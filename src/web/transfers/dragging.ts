import type { DragEvent } from 'react';
import { create } from 'zustand';
import type { Entry } from '../places/place';

export const ENTRIES_TYPE = 'application/x-workspace-gateway-entries';

interface Dragging {
  /** What is being dragged within the page. */
  readonly entries: readonly Entry[];
  /** The key of the folder that a drop would go into. */
  readonly over?: string;
  /** Whether files from outside are over the page. */
  readonly uploading: boolean;
}

export const useDragging = create<Dragging>(() => ({ entries: [], uploading: false }));

export function startDrag({ dataTransfer }: DragEvent, entries: readonly Entry[]): void {
  dataTransfer.clearData();
  dataTransfer.setData(ENTRIES_TYPE, String(entries.length));
  dataTransfer.effectAllowed = 'copyMove';
  useDragging.setState({ entries });
}
