import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly detail?: string;
  readonly role?: 'alert' | 'status';
  readonly children?: ReactNode;
}

/** Fills a pane that has nothing else to show. */
export function Notice({ icon: Icon, title, detail, role = 'status', children }: Props): ReactNode {
  return (
    <div className="notice" role={role}>
      <span className="notice-icon">
        <Icon />
      </span>
      <strong>{title}</strong>
      {detail && <p>{detail}</p>}
      {children && <div className="buttons">{children}</div>}
    </div>
  );
}
