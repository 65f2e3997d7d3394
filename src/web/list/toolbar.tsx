import { t } from 'i18next';
import { Download, Ellipsis, ListFilter, Upload } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useClipboard } from '../actions/clipboard';
import { CommandButton } from '../actions/command-button';
import { CommandDropdown } from '../actions/command-dropdown';
import type { CommandId, Target } from '../actions/commands';
import { useShortcut } from '../ui/use-shortcut';
import { focusList } from './list-focus';

interface Props {
  readonly target: Target;
  readonly filter: string;
  readonly onFilter: (filter: string) => void;
}

const UPLOADS: CommandId[][] = [['uploadFiles', 'uploadFolder']];
const DOWNLOADS: CommandId[][] = [['download', 'downloadArchive', 'downloadImage']];
const EDITS: CommandId[] = ['cut', 'copy', 'paste', 'rename', 'delete'];
const MORE: CommandId[][] = [['open', 'extract'], EDITS, ['copyPath', 'copyRelativePath'], ['undo']];

export function Toolbar({ target, filter, onFilter }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useClipboard();
  useShortcut('Alt+F', () => input.current?.select());
  return (
    <div className="bar toolbar">
      <CommandButton id="newFile" target={target} />
      <CommandButton id="newFolder" target={target} />
      <CommandDropdown icon={Upload} label={t('toolbar.upload')} groups={UPLOADS} target={target} />
      <CommandDropdown icon={Download} label={t('command.download')} groups={DOWNLOADS} target={target} />
      <span className="toolbar-edits">
        {EDITS.map((id) => (
          <CommandButton key={id} id={id} target={target} />
        ))}
      </span>
      <CommandDropdown icon={Ellipsis} label={t('toolbar.more')} groups={MORE} target={target} />
      <label className="field filter">
        <ListFilter />
        <input
          ref={input}
          type="search"
          aria-label={t('list.filter')}
          placeholder={t('list.filter')}
          value={filter}
          onChange={(event) => onFilter(event.target.value)}
          onKeyDown={({ key, nativeEvent }) => {
            if (nativeEvent.isComposing) return;
            if (key === 'Escape') onFilter('');
            if (key === 'Escape' || key === 'Enter' || key === 'ArrowDown') focusList();
          }}
        />
      </label>
    </div>
  );
}
