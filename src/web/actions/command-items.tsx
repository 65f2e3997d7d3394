import type * as ContextMenu from '@radix-ui/react-context-menu';
import { t } from 'i18next';
import { Fragment, type ReactNode } from 'react';
import { shortcutLabel } from '../ui/shortcut';
import { COMMANDS, isEnabled, type CommandId, type Target } from './commands';

interface Props {
  /** The parts of a context menu, or those of a dropdown menu. */
  readonly parts: Pick<typeof ContextMenu, 'Item' | 'Separator'>;
  readonly groups: readonly (readonly CommandId[])[];
  readonly target: Target;
  readonly onChoose: (id: CommandId) => void;
}

export function CommandItems({ parts: { Item, Separator }, groups, target, onChoose }: Props): ReactNode {
  return groups.map((group, index) => (
    <Fragment key={group[0]}>
      {index > 0 && <Separator className="menu-separator" />}
      {group.map((id) => {
        const { icon: Icon, keys: [key] = [] } = COMMANDS[id];
        return (
          <Item key={id} className="menu-item" disabled={!isEnabled(id, target)} onSelect={() => onChoose(id)}>
            <Icon />
            <span className="grow">{t(`command.${id}`)}</span>
            {key && <kbd aria-hidden>{shortcutLabel(key)}</kbd>}
          </Item>
        );
      })}
    </Fragment>
  ));
}
