import './markdown.css';
import '../ui/syntax.css';
import { useLayoutEffect, useRef, type MouseEvent, type ReactNode } from 'react';
import { openPlace } from '../actions/open';
import { placeOf, type Place } from '../places/place';
import { attempt } from '../ui/toasts';
import { renderMarkdown } from './render';

interface Props {
  readonly text: string;
  /** The file that the text is from, which its relative links and images start at. */
  readonly file?: Place;
}

export function Markdown({ text, file }: Props): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    root.current?.replaceChildren(renderMarkdown(text, file));
    const blocks = [...(root.current?.querySelectorAll<HTMLElement>('pre > code[class]') ?? [])];
    if (blocks.length > 0)
      void import('./highlight').then(({ highlight }) => Promise.allSettled(blocks.map(highlight)));
  }, [text, file]);

  function onClick(event: MouseEvent): void {
    const { place, section } = (event.target as Element).closest('a')?.dataset ?? {};
    if (place === undefined && section === undefined) return;
    event.preventDefault();
    if (place !== undefined) attempt(openPlace(placeOf(place)));
    else root.current?.querySelector(`[data-slug="${CSS.escape(section ?? '')}"]`)?.scrollIntoView();
  }

  return <div ref={root} className="markdown" onClick={onClick} />;
}
