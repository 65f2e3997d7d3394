import * as Dialog from '@radix-ui/react-dialog';
import { t } from 'i18next';
import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from './icon-button';

interface Props {
  readonly title: string;
  readonly description: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

export function Modal({ title, description, onClose, children }: Props): ReactNode {
  // Radix returns the focus only to a trigger of its own, and most of these dialogs have none.
  const [opener] = useState(document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content
          className="modal"
          onCloseAutoFocus={() => {
            if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
          }}
        >
          <Dialog.Title>{title}</Dialog.Title>
          <Dialog.Description>{description}</Dialog.Description>
          {children}
          <IconButton className="modal-close" icon={X} label={t('close')} onClick={onClose} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
