import * as ContextMenu from '@radix-ui/react-context-menu';
import type { ReactNode } from 'react';
import { CommandItems } from './command-items';
import { isEnabled, type CommandId, type Target } from './commands';
import { useMenuChoice } from './use-menu-choice';

function groupsFor(target: Target): CommandId[][] {
  const { entries } = target;
  const adding: CommandId[] = ['newFile', 'newFolder', 'uploadFiles', 'uploadFolder'];
  if (entries.length === 0) return [adding, ['paste', 'undo'], ['downloadArchive', 'downloadImage'], ['copyPath']];
  const isOneFolder = entries.length === 1 && entries[0]?.isFolder;
  return [
    isEnabled('extract', target) ? ['open', 'extract'] : ['open'],
    ...(isOneFolder ? [adding] : []),
    ['cut', 'copy', 'paste'],
    isOneFolder ? ['downloadArchive', 'downloadImage'] : ['download', 'downloadArchive', 'downloadImage'],
    ['copyPath', 'copyRelativePath'],
    ['rename', 'delete'],
  ];
}

export function CommandContextMenu(props: { readonly target: Target; readonly children: ReactNode }): ReactNode {
  const { entries, folder } = props.target;
  const [only] = entries;
  // A menu opened on a folder pastes and creates inside it.
  const target = { entries, folder: entries.length === 1 && only?.isFolder ? only : folder };
  const { onChoose, onClosed } = useMenuChoice(target);
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild>{props.children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="menu card" collisionPadding={8} loop onCloseAutoFocus={onClosed}>
          <CommandItems parts={ContextMenu} groups={groupsFor(target)} target={target} onChoose={onChoose} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}
