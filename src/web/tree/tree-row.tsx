import { t } from 'i18next';
import { ChevronRight, FolderCode, HardDrive, House } from 'lucide-react';
import type { ReactNode } from 'react';
import { labelOf } from '../places/label';
import { startDrag, useDragging } from '../transfers/dragging';
import { ROW_HEIGHT } from '../ui/density';
import { FileIcon } from '../ui/file-icon';
import type { TreeNode } from './use-tree-nodes';

interface Props {
  readonly id: string;
  readonly node: TreeNode;
  readonly selected: boolean;
  readonly focused: boolean;
  readonly onToggle: () => void;
  readonly onSelect: () => void;
}

export function TreeRow({ id, node, selected, focused, onToggle, onSelect }: Props): ReactNode {
  const { key, place, level, expanded, workspace } = node;
  const isOver = useDragging(({ over }) => over === key);
  const RootIcon = workspace?.source === 'workspace' ? FolderCode : workspace?.name === 'Home' ? House : HardDrive;
  return (
    <div
      id={id}
      className="tree-row"
      role="treeitem"
      aria-level={level}
      aria-posinset={node.position}
      aria-setsize={node.siblings}
      aria-expanded={expanded}
      aria-selected={selected}
      data-folder={key}
      data-focused={focused}
      data-over={isOver}
      style={{ height: ROW_HEIGHT, paddingLeft: (level - 1) * 14 }}
      draggable={!workspace}
      onDragStart={(event) => startDrag(event, [{ ...place, isFolder: true }])}
      onClick={onSelect}
    >
      <span
        className="twisty"
        onClick={(event) => {
          event.stopPropagation();
          onToggle();
        }}
      >
        {expanded !== undefined && <ChevronRight />}
      </span>
      {workspace ? <RootIcon className="root-icon" /> : <FileIcon name="" isFolder />}
      <span className="clip grow">{labelOf(place)}</span>
      {workspace && workspace.source !== 'workspace' && <span className="tag">{t(`machine.${workspace.source}`)}</span>}
    </div>
  );
}
