import { t } from 'i18next';
import { ArrowUp, Pencil, Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { reveal } from '../actions/open';
import type { Place } from '../places/place';
import { usePanels } from '../shell/panels';
import { IconButton } from '../ui/icon-button';
import { shortcutLabel } from '../ui/shortcut';
import { useShortcut } from '../ui/use-shortcut';
import { Breadcrumbs } from './breadcrumbs';
import { PathInput } from './path-input';

const PATH_KEY = 'Alt+L';
const SEARCH_KEY = 'Mod+Shift+F';

export function PathBar({ folder }: { readonly folder: Place }): ReactNode {
  const [editing, setEditing] = useState(false);
  const searching = usePanels(({ search }) => search);
  const edit = (): void => {
    usePanels.setState({ pane: 'list' });
    setEditing(true);
  };
  const toggleSearch = (): void => usePanels.setState({ search: !searching, pane: 'list' });
  useShortcut(PATH_KEY, edit);
  useShortcut(SEARCH_KEY, toggleSearch);
  return (
    <div className="bar top-bar">
      <IconButton
        icon={ArrowUp}
        label={t('list.up')}
        shortcut={shortcutLabel('Alt+ArrowUp')}
        disabled={!folder.path}
        onClick={() => reveal(folder)}
      />
      {editing ? (
        <PathInput folder={folder} onDone={() => setEditing(false)} />
      ) : (
        <>
          <Breadcrumbs folder={folder} onEdit={edit} />
          <IconButton icon={Pencil} label={t('list.editPath')} shortcut={shortcutLabel(PATH_KEY)} onClick={edit} />
        </>
      )}
      <IconButton
        icon={Search}
        label={t('search.title')}
        shortcut={shortcutLabel(SEARCH_KEY)}
        aria-pressed={searching}
        onClick={toggleSearch}
      />
    </div>
  );
}
