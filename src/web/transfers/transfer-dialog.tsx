import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatBytes } from '../i18n/format';
import type { Transfer } from './transfers';

/** Not modal, so that work can go on during a long transfer. */
export function TransferDialog({ transfer }: { readonly transfer: Transfer }): ReactNode {
  const { title, share, bytes, bytesPerSecond, current, retrying, cancel } = transfer;
  return (
    <div className="transfer card" role="dialog" aria-label={title}>
      <div className="row">
        <strong className="grow clip">{title}</strong>
        {share !== undefined && <strong className="number">{Math.floor(share * 100)}%</strong>}
      </div>
      <progress value={share} aria-label={title} />
      <div className="row">
        <div className="grow muted">
          <div className="clip">{retrying ? t('upload.retrying') : current}</div>
          {bytes && (
            <div className="number">
              {formatBytes(bytes.done)} / {formatBytes(bytes.total)} · {formatBytes(Math.round(bytesPerSecond))}/s
            </div>
          )}
        </div>
        <button className="button" onClick={cancel}>
          {t('cancel')}
        </button>
      </div>
    </div>
  );
}
