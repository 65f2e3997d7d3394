import { t } from 'i18next';
import { Save, Search, TextWrap, TriangleAlert } from 'lucide-react';
import { lazy, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { extensionOf, kindOf } from '../../places/file-kind';
import { nameOf } from '../../places/place';
import { usePreferences } from '../../settings/preferences';
import { IconButton } from '../../ui/icon-button';
import { OnDemand } from '../../ui/on-demand';
import { Segmented } from '../../ui/segmented';
import { shortcutLabel } from '../../ui/shortcut';
import type { FileTab } from '../tabs';
import { ViewerBar } from '../viewer-bar';
import { CodeView, type CodeHandle } from './code-view';
import { useDocument, type Excerpt } from './use-document';

const PREVIEWS = {
  markdown: lazy(() => import('../preview/markdown-preview')),
  table: lazy(() => import('../preview/table-preview')),
  svg: lazy(() => import('../preview/svg-preview')),
};

/** A longer document takes seconds to lay out, so it opens as text. A table draws only the rows on screen. */
const MAX_PREVIEW_LENGTH = 1_000_000;

function previewOf(name: string): keyof typeof PREVIEWS | undefined {
  const kind = kindOf(name);
  if (kind === 'markdown' || kind === 'table') return kind;
  return extensionOf(name) === 'svg' ? 'svg' : undefined;
}

interface Props {
  readonly tab: FileTab;
  readonly disk: Excerpt;
  readonly missing: boolean;
}

export function TextEditor({ tab, disk, missing }: Props): ReactNode {
  const { file, spot } = tab;
  const { doc, dirty, outdated, edit, save, reload } = useDocument(tab, disk);
  const wrap = usePreferences((preferences) => preferences.wrap);
  const code = useRef<CodeHandle>(null);
  const preview = previewOf(nameOf(file));
  const suitsPreview = doc.length > 0 && (preview === 'table' || doc.length < MAX_PREVIEW_LENGTH);
  const [mode, setMode] = useState<'preview' | 'source'>(suitsPreview && !spot ? 'preview' : 'source');
  const Preview = preview && mode === 'preview' ? PREVIEWS[preview] : undefined;
  const text = useMemo(() => Preview && doc.toString(), [Preview, doc]);
  useEffect(() => {
    if (spot) setMode('source');
  }, [spot]);

  return (
    <>
      <ViewerBar file={file} facts={[disk.encoding.toUpperCase(), disk.content.includes('\r\n') ? 'CRLF' : 'LF']}>
        {!Preview && (
          <>
            <IconButton
              icon={Search}
              label={t('editor.find')}
              shortcut={shortcutLabel('Mod+F')}
              onClick={() => code.current?.find()}
            />
            <IconButton
              icon={TextWrap}
              label={t('editor.wrap')}
              aria-pressed={wrap}
              onClick={() => usePreferences.setState({ wrap: !wrap })}
            />
          </>
        )}
        {preview && (
          <Segmented
            label={t('viewer.mode')}
            value={mode}
            options={[
              ['preview', t('viewer.preview')],
              ['source', t('viewer.source')],
            ]}
            onChange={setMode}
          />
        )}
        <IconButton
          className={dirty ? 'accent' : ''}
          icon={Save}
          label={t('save')}
          shortcut={shortcutLabel('Mod+S')}
          disabled={!dirty}
          onClick={() => void save()}
        />
      </ViewerBar>
      {(outdated || missing || disk.dirty) && (
        <div className="banner" role="status">
          <TriangleAlert />
          <span className="grow">
            {t(missing ? 'editor.missing' : outdated ? 'editor.outdated' : 'editor.unsavedElsewhere')}
          </span>
          {outdated && !missing && (
            <button className="button" onClick={reload}>
              {t('conflict.reload')}
            </button>
          )}
        </div>
      )}
      {Preview && (
        <OnDemand>
          <Preview file={file} text={text ?? ''} />
        </OnDemand>
      )}
      <CodeView ref={code} name={nameOf(file)} doc={doc} spot={spot} hidden={Preview !== undefined} onEdit={edit} />
    </>
  );
}
