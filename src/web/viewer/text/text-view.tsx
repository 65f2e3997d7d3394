import './text.css';
import '../../ui/syntax.css';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useEffect, useState, type ReactNode } from 'react';
import { at, call } from '../../gateway/client';
import { nameOf } from '../../places/place';
import { Failure } from '../../ui/failure';
import { Loading } from '../../ui/loading';
import { FileCard } from '../file-card';
import type { FileTab } from '../tabs';
import type { FileFacts } from '../use-file-facts';
import { PagedText } from './paged-text';
import { TextEditor } from './text-editor';
import { textKey, type Excerpt } from './use-document';

interface Props {
  readonly tab: FileTab;
  readonly facts: FileFacts;
  readonly active: boolean;
  readonly missing: boolean;
}

const MAX_EDITED_BYTES = 8 * 1024 * 1024;

/** Picks the editor, the paged view or the card, by what the file turns out to hold. */
export default function TextView({ tab, facts, active, missing }: Props): ReactNode {
  const { file } = tab;
  const limit = facts.size > MAX_EDITED_BYTES ? 1 : Number.MAX_SAFE_INTEGER;
  const { data, error, refetch } = useQuery({
    queryKey: textKey(tab),
    queryFn: ({ signal }) => call('read_text_file', { ...at(file), limit, withLineNumbers: false }, signal),
    enabled: active,
    gcTime: 0,
  });
  const [etag, setEtag] = useState(facts.etag);
  useEffect(() => {
    if (etag === facts.etag) return;
    setEtag(facts.etag);
    void refetch();
  }, [etag, facts.etag, refetch]);

  const suitsEditor = data?.editable && data.version !== null && data.file.size <= MAX_EDITED_BYTES;
  const [edited, setEdited] = useState<Excerpt>();
  if (suitsEditor && data !== edited) setEdited(data);

  if (edited && (suitsEditor || tab.save)) return <TextEditor tab={tab} disk={edited} missing={missing} />;
  if (!data)
    return error ? <Failure title={t('viewer.cannotOpen', { name: nameOf(file) })} error={error} /> : <Loading />;
  return data.binary ? <FileCard file={file} size={facts.size} /> : <PagedText tab={tab} facts={facts} />;
}
