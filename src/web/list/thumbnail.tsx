import { useState, type ReactNode } from 'react';
import { fileUrl } from '../gateway/client';
import type { Item } from '../gateway/listing';
import { kindOf } from '../places/file-kind';
import type { Entry } from '../places/place';
import { FileIcon } from '../ui/file-icon';

/** The browser scales the picture itself, so a larger one would cost too much for a tile. */
const MAX_BYTES = 20 * 1024 * 1024;

export function Thumbnail({ entry, item }: { readonly entry: Entry; readonly item: Item }): ReactNode {
  const [failed, setFailed] = useState(false);
  if (failed || entry.isFolder || kindOf(item.name) !== 'image' || item.size > MAX_BYTES) {
    return <FileIcon name={item.name} isFolder={entry.isFolder} />;
  }
  const src = fileUrl(entry, String(item.mtime));
  return <img src={src} alt="" loading="lazy" decoding="async" draggable={false} onError={() => setFailed(true)} />;
}
