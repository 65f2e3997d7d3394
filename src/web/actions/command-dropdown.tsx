import * as DropdownMenu from '@radix-ui/react-dropdown-menu';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/icon-button';
import { CommandItems } from './command-items';
import type { CommandId, Target } from './commands';
import { useMenuChoice } from './use-menu-choice';

interface Props {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly groups: readonly (readonly CommandId[])[];
  readonly target: Target;
}

export function CommandDropdown({ icon, label, groups, target }: Props): ReactNode {
  const { onChoose, onClosed } = useMenuChoice(target);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={icon} label={label} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu card"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          loop
          onCloseAutoFocus={onClosed}
        >
          <CommandItems parts={DropdownMenu} groups={groups} target={target} onChoose={onChoose} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
