import { t } from 'i18next';
import { lazy, useState, type ReactNode } from 'react';
import { hasCode } from '../gateway/client';
import { kindOf } from '../places/file-kind';
import { nameOf } from '../places/place';
import { Failure } from '../ui/failure';
import { Loading } from '../ui/loading';
import { OnDemand } from '../ui/on-demand';
import { FileCard } from './file-card';
import { MediaView } from './media-view';
import type { FileTab } from './tabs';
import { useFileFacts, type FileFacts } from './use-file-facts';

const TextView = lazy(() => import('./text/text-view'));

export function FileView({ tab, active }: { readonly tab: FileTab; readonly active: boolean }): ReactNode {
  const { file } = tab;
  const { data, error } = useFileFacts(file, active);
  // The last that were known, so that an editor outlasts its file being renamed or deleted.
  const [facts, setFacts] = useState<FileFacts>();
  if (data && data !== facts) setFacts(data);

  if (error && !tab.save && !(facts && hasCode(error, 'UNAVAILABLE'))) {
    return <Failure title={t('viewer.cannotOpen', { name: nameOf(file) })} error={error} />;
  }
  if (!facts) return <Loading />;
  const kind = tab.save || /\.svg$/i.test(file.path) ? 'text' : kindOf(nameOf(file));
  if (kind === 'archive') return <FileCard file={file} size={facts.size} />;
  if (kind === 'image' || kind === 'audio' || kind === 'video' || kind === 'pdf') {
    return active && <MediaView key={facts.etag} file={file} facts={facts} kind={kind} />;
  }
  return (
    <OnDemand>
      <TextView tab={tab} facts={facts} active={active} missing={hasCode(error, 'NOT_FOUND')} />
    </OnDemand>
  );
}
