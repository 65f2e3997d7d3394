import { t } from 'i18next';
import { ZoomIn } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { fileUrl } from '../gateway/client';
import { formatBytes } from '../i18n/format';
import { nameOf, type Place } from '../places/place';
import { IconButton } from '../ui/icon-button';
import { FileCard } from './file-card';
import type { FileFacts } from './use-file-facts';
import { ViewerBar } from './viewer-bar';

interface Props {
  readonly file: Place;
  readonly facts: FileFacts;
  readonly kind: 'image' | 'audio' | 'video' | 'pdf';
}

export function MediaView({ file, facts, kind }: Props): ReactNode {
  const [failed, setFailed] = useState(false);
  const [actualSize, setActualSize] = useState(false);
  const [dimensions, setDimensions] = useState<string>();
  const name = nameOf(file);
  const source = { src: fileUrl(file, facts.etag), onError: () => setFailed(true) };
  const toggleSize = (): void => setActualSize(!actualSize);
  if (failed || (kind === 'pdf' && !navigator.pdfViewerEnabled)) return <FileCard file={file} size={facts.size} />;

  return (
    <>
      <ViewerBar file={file} facts={[dimensions, formatBytes(facts.size)]}>
        {kind === 'image' && (
          <IconButton icon={ZoomIn} label={t('viewer.actualSize')} aria-pressed={actualSize} onClick={toggleSize} />
        )}
      </ViewerBar>
      {kind === 'pdf' ? (
        <iframe className="pdf" src={`${source.src}#navpanes=0&view=FitH`} title={name} />
      ) : (
        <div className="stage" data-actual-size={actualSize} tabIndex={actualSize ? 0 : undefined}>
          {kind === 'image' && (
            <img
              {...source}
              alt={name}
              draggable={false}
              onClick={toggleSize}
              onLoad={({ currentTarget: image }) => setDimensions(`${image.naturalWidth} × ${image.naturalHeight}`)}
            />
          )}
          {kind === 'audio' && <audio {...source} controls preload="metadata" aria-label={name} />}
          {kind === 'video' && <video {...source} controls preload="metadata" aria-label={name} />}
        </div>
      )}
    </>
  );
}
