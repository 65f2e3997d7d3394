import './table.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { t } from 'i18next';
import { TriangleAlert } from 'lucide-react';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { nameOf, type Place } from '../../places/place';
import { readTable, SEPARATORS, type Separator, type Table } from './table';

const ROW_HEIGHT = 28;
const MAX_COLUMNS = 200;
const SEPARATOR_NAMES = { ',': 'table.comma', ';': 'table.semicolon', '\t': 'table.tab', '|': 'table.bar' } as const;

/** Widths come from a sample, since only the rows on screen exist to be measured. */
function layOut({ header, rows, columns }: Table): { width: number; numeric: boolean }[] {
  const sample = rows.slice(0, 200);
  // East Asian characters are twice as wide.
  const lengthOf = (text = ''): number => text.slice(0, 50).replace(/[\u1100-\uffff]/g, '..').length;
  return Array.from({ length: Math.min(columns, MAX_COLUMNS) }, (_, column) => ({
    width: Math.min(360, 28 + 7.5 * Math.max(3, ...[header, ...sample].map((row) => lengthOf(row[column])))),
    numeric: sample.every((row) => /^([-+]?[\d.,]+%?)?$/.test(row[column] ?? '')),
  }));
}

export default function TablePreview({ file, text }: { readonly file: Place; readonly text: string }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState<Separator>();
  const table = useMemo(() => readTable(text, chosen), [text, chosen]);
  const columns = useMemo(() => layOut(table), [table]);
  const rows = useVirtualizer({
    count: table.rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const cellsOf = (row: readonly string[] | undefined, role: string): ReactNode =>
    columns.map(({ width, numeric }, column) => (
      <div key={column} role={role} title={row?.[column]} data-numeric={numeric} style={{ width }}>
        {row?.[column]}
      </div>
    ));

  return (
    <>
      {(table.malformed || table.columns > MAX_COLUMNS) && (
        <div className="banner" role="status">
          <TriangleAlert />
          {table.malformed ? t('table.malformed') : t('table.wide', { count: MAX_COLUMNS })}
        </div>
      )}
      {table.caption.length > 0 && <p className="table-caption">{table.caption.join('\n')}</p>}
      <div
        ref={scroller}
        className="table"
        role="table"
        tabIndex={0}
        aria-label={nameOf(file)}
        aria-rowcount={table.rows.length + 1}
      >
        <div className="table-row table-header" role="row" aria-rowindex={1}>
          <div role="columnheader">#</div>
          {cellsOf(table.header, 'columnheader')}
        </div>
        <div className="virtual" role="rowgroup" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <div key={index} className="table-row" role="row" aria-rowindex={index + 2} style={{ top: start }}>
              <div role="rowheader">{index + 1}</div>
              {cellsOf(table.rows[index], 'cell')}
            </div>
          ))}
        </div>
      </div>
      <div className="bar status-bar">
        <span className="grow clip">
          {t('table.rows', { count: table.rows.length })} · {t('table.columns', { count: table.columns })}
        </span>
        <select
          className="input"
          aria-label={t('table.separator')}
          value={table.separator}
          onChange={(event) => setChosen(event.target.value as Separator)}
        >
          {SEPARATORS.map((separator) => (
            <option key={separator} value={separator}>
              {t(SEPARATOR_NAMES[separator])}
            </option>
          ))}
        </select>
      </div>
    </>
  );
}
