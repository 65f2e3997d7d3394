import { t } from 'i18next';
import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { labelOf } from '../places/label';
import { placeOf } from '../places/place';
import { useDragging } from './dragging';
import { useDrops } from './use-drops';

export function DropHint(): ReactNode {
  const { over, uploading } = useDragging();
  useDrops();
  return (
    uploading && (
      <div className="drop-hint">
        <span>
          <Upload />
          {over ? t('upload.dropInto', { folder: labelOf(placeOf(over)) }) : t('upload.drop')}
        </span>
      </div>
    )
  );
}
