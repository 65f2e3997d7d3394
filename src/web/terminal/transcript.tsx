import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useEffect, useRef, type ReactNode } from 'react';
import { sessionQuery } from '../gateway/queries';
import { ExecutionBlock } from './execution-block';
import type { Execution } from './queries';

/** Follows new output, unless the user has scrolled up or is selecting text. */
export function Transcript({ executions }: { readonly executions: readonly Execution[] }): ReactNode {
  const { data: session } = useQuery(sessionQuery);
  const scroller = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const view = scroller.current;
    const content = view?.firstElementChild;
    if (!view || !content) return;
    let following = true;
    let lastTop = 0;
    const observer = new ResizeObserver(() => {
      const selection = getSelection();
      const selecting = selection?.isCollapsed === false && view.contains(selection.anchorNode);
      if (following && !selecting) view.scrollTop = view.scrollHeight;
    });
    // Output that arrives between a scroll and its event must not pass for the user leaving the end.
    view.onscroll = () => {
      const atEnd = view.scrollHeight - view.scrollTop - view.clientHeight < 8;
      following = atEnd || (following && view.scrollTop >= lastTop);
      lastTop = view.scrollTop;
    };
    observer.observe(content);
    observer.observe(view);
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={scroller} className="transcript" role="log" tabIndex={0} aria-label={t('terminal.output')}>
      <div>
        {executions.length === 0 && (
          <p className="execution muted">{t('terminal.empty', { machine: session?.machine })}</p>
        )}
        {executions.map((execution) => (
          <ExecutionBlock key={execution.executionId} execution={execution} />
        ))}
      </div>
    </div>
  );
}
