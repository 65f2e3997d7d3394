import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { at, call } from '../../gateway/client';
import { formatBytes, formatNumber } from '../../i18n/format';
import { keyOf, nameOf } from '../../places/place';
import { Failure } from '../../ui/failure';
import { IconButton } from '../../ui/icon-button';
import { Loading } from '../../ui/loading';
import type { FileTab } from '../tabs';
import type { FileFacts } from '../use-file-facts';
import { ViewerBar } from '../viewer-bar';
import { CodeView } from './code-view';
import { docOf } from './use-document';

const PAGE_LINES = 2000;

/** A read-only view of text that is too large to edit, or that saving would damage. */
export function PagedText({
  tab: { file, spot },
  facts,
}: {
  readonly tab: FileTab;
  readonly facts: FileFacts;
}): ReactNode {
  const [start, setStart] = useState<{ offset: number; character?: number }>({ offset: 1 });
  const { data, error } = useQuery({
    queryKey: ['page', keyOf(file), facts.etag, start],
    queryFn: async ({ signal }) => ({
      start,
      ...(await call('read_text_file', { ...at(file), ...start, limit: PAGE_LINES, withLineNumbers: false }, signal)),
    }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  const content = data?.content;
  const doc = useMemo(() => docOf(content?.replace(/\r?\n$/, '') ?? ''), [content]);
  useEffect(() => {
    if (spot) setStart({ offset: Math.max(1, spot.line - 20) });
  }, [spot]);
  if (!data) return error ? <Failure error={error} /> : <Loading />;

  const { returnedLineStart, returnedLineEnd, nextOffset, nextCharacter } = data.slice;
  const first = returnedLineStart ?? start.offset;
  const atTop = first === 1 && !start.character;
  const range = { from: formatNumber(Math.abs(first)), to: formatNumber(Math.abs(returnedLineEnd ?? first)) };
  const back = start.character ? first : first < 0 ? first - PAGE_LINES : Math.max(1, first - PAGE_LINES);
  return (
    <>
      <ViewerBar
        file={file}
        facts={[t(data.lossless ? 'paged.large' : 'paged.lossy'), data.encoding.toUpperCase(), formatBytes(facts.size)]}
      />
      <CodeView
        key={JSON.stringify(data.start)}
        name={nameOf(file)}
        doc={doc}
        firstLine={first}
        spot={spot?.line && data.start.offset === Math.max(1, spot.line - 20) ? spot : undefined}
      />
      <div className="bar status-bar">
        <span className="grow clip" role="status">
          {returnedLineStart === null ? t('paged.past') : t(first < 0 ? 'paged.fromEnd' : 'paged.lines', range)}
        </span>
        <input
          className="input line-input"
          type="number"
          min={1}
          aria-label={t('editor.goToLine')}
          placeholder={t('editor.goToLine')}
          onKeyDown={({ key, currentTarget: { valueAsNumber: line } }) => {
            if (key === 'Enter' && line >= 1) setStart({ offset: Math.floor(line) });
          }}
        />
        <IconButton
          icon={ChevronsLeft}
          label={t('paged.first')}
          disabled={atTop}
          onClick={() => setStart({ offset: 1 })}
        />
        <IconButton
          icon={ChevronLeft}
          label={t('paged.previous')}
          disabled={atTop}
          onClick={() => setStart({ offset: back })}
        />
        <IconButton
          icon={ChevronRight}
          label={t('paged.next')}
          disabled={nextOffset === null}
          onClick={() => setStart({ offset: nextOffset ?? 1, character: nextCharacter ?? undefined })}
        />
        <IconButton icon={ChevronsRight} label={t('paged.last')} onClick={() => setStart({ offset: -PAGE_LINES })} />
      </div>
    </>
  );
}
