import { t } from 'i18next';
import type { ReactNode } from 'react';
import { isEnabled, runCommand } from '../actions/commands';
import { formatBytes } from '../i18n/format';
import { nameOf, parentOf, type Place } from '../places/place';
import { FileIcon } from '../ui/file-icon';

/** For a file that the browser cannot show. */
export function FileCard({ file, size }: { readonly file: Place; readonly size: number }): ReactNode {
  const target = { folder: parentOf(file), entries: [{ ...file, isFolder: false }] };
  return (
    <div className="notice">
      <span className="notice-icon">
        <FileIcon name={nameOf(file)} />
      </span>
      <strong>{nameOf(file)}</strong>
      <p>
        {formatBytes(size)} · {t('viewer.noPreview')}
      </p>
      <div className="buttons">
        {isEnabled('extract', target) && (
          <button className="button" onClick={() => void runCommand('extract', target)}>
            {t('command.extract')}
          </button>
        )}
        <button className="button primary" onClick={() => void runCommand('download', target)}>
          {t('command.download')}
        </button>
      </div>
    </div>
  );
}
