import { Fragment, type ReactNode } from 'react';
import { openFile } from '../actions/open';
import { nameOf, parentOf, type Place } from '../places/place';
import { FileIcon } from '../ui/file-icon';
import type { Hit, SearchRequest } from './use-search';

interface Props {
  readonly folder: Place;
  readonly hits: readonly Hit[];
  readonly request: SearchRequest;
}

const LEAD = 32;

/** The text with its match marked. A regex's match is of unknown length, and is not run again here to find out. */
function marked(text: string, { query, isRegex, caseSensitive, by }: SearchRequest, column?: number): ReactNode {
  const exact = caseSensitive && by === 'content';
  const plain = exact ? text.indexOf(query) : text.toLowerCase().indexOf(query.toLowerCase());
  const start = isRegex && column ? (text.startsWith('…') ? 0 : column - 1) : plain;
  if (start < 0) return text;
  const end = start + (isRegex && column ? 0 : query.length);
  const lead = text.slice(0, start).trimStart();
  return (
    <>
      {column && lead.length > LEAD ? `…${lead.slice(-LEAD)}` : lead}
      {end > start && <mark>{text.slice(start, end)}</mark>}
      {text.slice(end)}
    </>
  );
}

export function HitList({ folder, hits, request }: Props): ReactNode {
  return hits.map(({ path, lineNumber: line, columnNumber: column = 1, lineText = '' }, index) => {
    const file = { workspaceId: folder.workspaceId, path };
    const name = nameOf(file);
    const open = (): void => openFile(file, line ? { line, column } : undefined);
    return (
      <Fragment key={index}>
        {path !== hits[index - 1]?.path && (
          <button className="hit" title={path} onClick={open}>
            <FileIcon name={name} />
            <span className="hit-name clip">{line ? name : marked(name, request)}</span>
            <span className="muted clip grow">
              {parentOf(file).path.slice(folder.path ? folder.path.length + 1 : 0)}
            </span>
          </button>
        )}
        {line && (
          <button className="hit hit-line" onClick={open}>
            <span className="muted">{line}</span>
            <span className="clip grow">{marked(lineText, request, column)}</span>
          </button>
        )}
      </Fragment>
    );
  });
}
