import { t } from 'i18next';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../gateway/client';
import { Notice } from './notice';

interface Props {
  readonly title?: string;
  readonly error: unknown;
  readonly children?: ReactNode;
}

export function Failure({ title = t('error.title'), error, children }: Props): ReactNode {
  return (
    <Notice icon={CircleAlert} role="alert" title={title} detail={messageOf(error)}>
      {children}
    </Notice>
  );
}
