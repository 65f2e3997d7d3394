import type { ReactNode } from 'react';
import { Markdown } from '../../markdown/markdown';
import { nameOf, type Place } from '../../places/place';

export default function MarkdownPreview({ file, text }: { readonly file: Place; readonly text: string }): ReactNode {
  return (
    <div className="document" role="document" tabIndex={0} aria-label={nameOf(file)}>
      <Markdown text={text} file={file} />
    </div>
  );
}
