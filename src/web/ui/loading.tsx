import { t } from 'i18next';
import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

export function Loading(): ReactNode {
  return (
    <div className="notice loading" role="status">
      <LoaderCircle className="spin" />
      {t('loading')}
    </div>
  );
}
