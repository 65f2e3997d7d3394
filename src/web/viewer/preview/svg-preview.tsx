import type { ReactNode } from 'react';
import { nameOf, type Place } from '../../places/place';

/** As a picture, where no script in it can run. */
export default function SvgPreview({ file, text }: { readonly file: Place; readonly text: string }): ReactNode {
  return (
    <div className="stage">
      <img src={`data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`} alt={nameOf(file)} draggable={false} />
    </div>
  );
}
