import { t } from 'i18next';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/icon-button';
import { shortcutLabel } from '../ui/shortcut';
import { COMMANDS, isEnabled, runCommand, type CommandId, type Target } from './commands';

export function CommandButton({ id, target }: { readonly id: CommandId; readonly target: Target }): ReactNode {
  const { icon, keys: [key] = [] } = COMMANDS[id];
  return (
    <IconButton
      icon={icon}
      label={t(`command.${id}`)}
      shortcut={key && shortcutLabel(key)}
      disabled={!isEnabled(id, target)}
      // The list keeps the focus, so that its keys go on working.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => void runCommand(id, target)}
    />
  );
}
