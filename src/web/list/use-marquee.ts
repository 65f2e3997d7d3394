import { useState, type PointerEvent, type RefObject } from 'react';
import type { Box } from './geometry';

const DRAG_THRESHOLD = 4;

/** A box dragged over `content`. Past the edges of `scroller`, it scrolls. */
export function useMarquee(
  scroller: RefObject<HTMLElement | null>,
  content: RefObject<HTMLElement | null>,
): [box: Box | undefined, start: (event: PointerEvent, onChange: (box: Box) => void) => void] {
  const [box, setBox] = useState<Box>();

  function start(down: PointerEvent, onChange: (box: Box) => void): void {
    if (!scroller.current || !content.current) return;
    const [view, area] = [scroller.current, content.current];
    const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }): [number, number] => {
      const { left, top, width } = area.getBoundingClientRect();
      const bottom = Math.max(area.clientHeight, view.getBoundingClientRect().bottom - view.scrollTop - top - 1);
      return [Math.min(width, Math.max(0, clientX - left)), Math.min(bottom, Math.max(0, clientY - top))];
    };
    const [x0, y0] = pointOf(down);
    let pointer: { clientX: number; clientY: number } = down;
    let dragging = false;

    function update(): void {
      const [x, y] = pointOf(pointer);
      const next = { left: Math.min(x, x0), top: Math.min(y, y0), width: Math.abs(x - x0), height: Math.abs(y - y0) };
      dragging ||= Math.max(next.width, next.height) > DRAG_THRESHOLD;
      if (!dragging) return;
      setBox(next);
      onChange(next);
    }

    const timer = setInterval(() => {
      const { top, bottom } = view.getBoundingClientRect();
      const beyond = Math.max(0, pointer.clientY - bottom) + Math.min(0, pointer.clientY - top);
      if (beyond !== 0) view.scrollBy(0, beyond);
    }, 30);
    const controller = new AbortController();
    const { signal } = controller;
    function stop(): void {
      clearInterval(timer);
      controller.abort();
      setBox(undefined);
    }
    function move(event: globalThis.PointerEvent): void {
      pointer = event;
      update();
    }
    view.addEventListener('scroll', update, { signal });
    addEventListener('pointermove', move, { signal });
    addEventListener('pointerup', stop, { signal });
    addEventListener('pointercancel', stop, { signal });
  }

  return [box, start];
}
