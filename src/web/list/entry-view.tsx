import { t } from 'i18next';
import { Link2 } from 'lucide-react';
import type { HTMLAttributes, ReactNode } from 'react';
import { useClipboard } from '../actions/clipboard';
import { rename } from '../actions/move';
import { isFolder, type Item } from '../gateway/listing';
import { formatBytes, formatTime } from '../i18n/format';
import { extensionOf } from '../places/file-kind';
import { childOf, keyOf, type Place } from '../places/place';
import { useDragging } from '../transfers/dragging';
import { FileIcon } from '../ui/file-icon';
import { LIST_ID } from './list-focus';
import { NameInput } from './name-input';
import { Thumbnail } from './thumbnail';

interface Props extends HTMLAttributes<HTMLDivElement> {
  readonly folder: Place;
  readonly item: Item;
  readonly index: number;
  readonly tiled: boolean;
  readonly selected: boolean;
  readonly focused: boolean;
  readonly renaming: boolean;
}

/** A row of the list, or a tile of the grid. */
export function EntryView({ folder, item, index, tiled, selected, focused, renaming, ...rest }: Props): ReactNode {
  const { name, size, mtime } = item;
  const entry = { ...childOf(folder, name), isFolder: isFolder(item) };
  const key = keyOf(entry);
  const isCut = useClipboard(({ how, entries }) => how === 'move' && entries.has(key));
  const isOver = useDragging(({ over }) => over === key);

  const handle = (
    <span className="entry-handle" draggable={!renaming}>
      <span className="entry-icon">
        {tiled ? (
          <Thumbnail key={mtime} entry={entry} item={item} />
        ) : (
          <FileIcon name={name} isFolder={entry.isFolder} />
        )}
      </span>
      {renaming ? (
        <NameInput folder={folder} initial={name} isFolder={entry.isFolder} onName={(typed) => rename(entry, typed)} />
      ) : (
        <span className="entry-name" title={name}>
          {name}
        </span>
      )}
      {item.type === 'symlink' && (
        <Link2 className="entry-link" role="img" aria-hidden={false} aria-label={t('list.link')} />
      )}
    </span>
  );

  return (
    <div
      id={`${LIST_ID}-${index}`}
      className="entry"
      role={tiled ? 'gridcell' : 'row'}
      aria-selected={selected}
      draggable={selected && !renaming}
      data-index={index}
      data-folder={entry.isFolder ? key : undefined}
      data-focused={focused}
      data-cut={isCut}
      data-over={isOver}
      {...rest}
    >
      {tiled ? (
        handle
      ) : (
        <>
          <div className="cell-name" role="gridcell">
            {handle}
          </div>
          <div className="cell-type" role="gridcell">
            {entry.isFolder ? t('type.folder') : extensionOf(name).toUpperCase() || t('type.file')}
          </div>
          <div className="cell-size" role="gridcell">
            {item.type === 'file' && formatBytes(size)}
          </div>
          <div className="cell-modified" role="gridcell">
            {mtime && formatTime(mtime)}
          </div>
        </>
      )}
    </div>
  );
}
