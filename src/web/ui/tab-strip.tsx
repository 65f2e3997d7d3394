import { X } from 'lucide-react';
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';

interface Tab {
  readonly id: string;
  readonly label: string;
  readonly title: string;
  readonly icon: ReactNode;
  /** Says what the tab's dot means, if it has one. */
  readonly mark?: string;
}

interface Props {
  readonly label: string;
  readonly closeLabel: string;
  readonly tabs: readonly Tab[];
  readonly activeId: string | undefined;
  readonly onSelect: (id: string) => void;
  readonly onClose: (id: string) => void;
}

export function TabStrip({ label, closeLabel, tabs, activeId, onSelect, onClose }: Props): ReactNode {
  const strip = useRef<HTMLDivElement>(null);
  // A mark widens its tab, which can push the close button out of view.
  const activeMark = tabs.find(({ id }) => id === activeId)?.mark;
  useEffect(() => {
    const active = strip.current?.querySelector<HTMLElement>('[aria-selected=true]');
    active?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    if (strip.current?.contains(document.activeElement)) active?.focus();
  }, [activeId, activeMark]);

  function onKeyDown({ key }: KeyboardEvent, id: string, index: number): void {
    const step = { ArrowLeft: -1, ArrowRight: 1, Enter: 0, ' ': 0 }[key];
    if (step !== undefined) onSelect(tabs.at((index + step) % tabs.length)?.id ?? id);
    else if (key === 'Delete') onClose(id);
  }

  return (
    <div className="tabs" role="tablist" aria-label={label} ref={strip}>
      {tabs.map(({ id, label: name, title, icon, mark }, index) => (
        <div
          key={id}
          className="tab"
          role="tab"
          title={title}
          aria-selected={id === activeId}
          aria-keyshortcuts="Delete"
          tabIndex={id === (activeId ?? tabs[0]?.id) ? 0 : -1}
          onClick={() => onSelect(id)}
          onAuxClick={({ button }) => button === 1 && onClose(id)}
          onKeyDown={(event) => onKeyDown(event, id, index)}
        >
          {icon}
          <span className="clip">{name}</span>
          {mark && <span className="dot" role="img" aria-label={mark} title={mark} />}
          {/* A tab may hold no control of its own, so the keyboard closes it with Delete. */}
          <span
            className="tab-close"
            aria-hidden
            title={closeLabel}
            onClick={(event) => {
              event.stopPropagation();
              onClose(id);
            }}
          >
            <X />
          </span>
        </div>
      ))}
    </div>
  );
}
