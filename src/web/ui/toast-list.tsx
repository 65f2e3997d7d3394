import { t } from 'i18next';
import { CircleAlert, CircleCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './icon-button';
import { dismissToast, useToasts } from './toasts';

export function ToastList(): ReactNode {
  const toasts = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map(({ id, text, detail, isError, action }) => (
        <div key={id} className="toast card" role={isError ? 'alert' : 'status'}>
          {isError ? <CircleAlert className="bad" /> : <CircleCheck className="good" />}
          <div className="grow">
            {text}
            {detail && <p className="muted">{detail}</p>}
          </div>
          {action && (
            <button
              className="button quiet"
              onClick={() => {
                dismissToast(id);
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          <IconButton icon={X} label={t('dismiss')} onClick={() => dismissToast(id)} />
        </div>
      ))}
    </div>
  );
}
