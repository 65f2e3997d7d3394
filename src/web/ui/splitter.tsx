import { useRef, type ReactNode } from 'react';
import { usePreferences } from '../settings/preferences';

interface Props {
  readonly label: string;
  /** The preference that holds the size of the pane to the left, or of the one below. */
  readonly size: 'treeWidth' | 'listWidth' | 'terminalHeight';
  readonly min: number;
  readonly max: number;
}

const KEY_STEPS: Record<string, number> = { ArrowLeft: -24, ArrowDown: -24, ArrowRight: 24, ArrowUp: 24 };

export function Splitter({ label, size, min, max }: Props): ReactNode {
  const value = usePreferences((preferences) => preferences[size]);
  const origin = useRef(0);
  const below = size === 'terminalHeight';
  const resize = (to: number): unknown =>
    usePreferences.setState({ [size]: Math.round(Math.min(max, Math.max(min, to))) });
  const positionOf = (event: { clientX: number; clientY: number }): number => (below ? -event.clientY : event.clientX);
  // A narrow window may have squeezed the pane below its preferred size.
  const shownSize = ({ nextElementSibling, previousElementSibling }: Element): number =>
    (below ? nextElementSibling?.clientHeight : previousElementSibling?.clientWidth) ?? value;
  return (
    <div
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={below ? 'horizontal' : 'vertical'}
      aria-valuenow={value}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        origin.current = positionOf(event) - shownSize(event.currentTarget);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) resize(positionOf(event) - origin.current);
      }}
      onDoubleClick={() => resize(usePreferences.getInitialState()[size])}
      onKeyDown={({ key, currentTarget }) => {
        const step = KEY_STEPS[key];
        if (step) resize(shownSize(currentTarget) + step);
      }}
    />
  );
}
