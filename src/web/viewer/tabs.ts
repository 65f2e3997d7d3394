import { t } from 'i18next';
import { create } from 'zustand';
import { isSame, isWithin, nameOf, type Place } from '../places/place';
import { go, useRoute } from '../places/route';
import { usePanels } from '../shell/panels';
import { ask } from '../ui/questions';

/** Where in a file to put the cursor. Both count from 1. */
export interface Spot {
  readonly line: number;
  readonly column: number;
}

export interface FileTab {
  /** Stays the same when the file is renamed, and its editor with it. */
  readonly id: string;
  readonly file: Place;
  readonly spot?: Spot;
  /** Present while the tab has unsaved text. Says whether that was saved. */
  readonly save?: () => Promise<boolean>;
}

export const useTabs = create<readonly FileTab[]>(() => []);
let lastId = 0;

export function updateTab(id: string, change: Partial<FileTab>): void {
  useTabs.setState((tabs) => tabs.map((tab) => (tab.id === id ? { ...tab, ...change } : tab)), true);
}

export function ensureTab({ workspaceId, path }: Place, spot?: Spot): void {
  const file = { workspaceId, path };
  const known = useTabs.getState().find((tab) => isSame(tab.file, file));
  if (!known) useTabs.setState((tabs) => [...tabs, { id: String(++lastId), file, spot }], true);
  else if (spot) updateTab(known.id, { spot });
}

/** Follows a move. Where it replaced an open file, one tab goes, and never one with unsaved text. */
export function moveTabs(moved: (file: Place) => Place): void {
  const tabs = useTabs.getState().map((tab) => ({ ...tab, file: moved(tab.file) }));
  const isSpare = (tab: FileTab, index: number): boolean =>
    !tab.save && tabs.some((other, at) => isSame(other.file, tab.file) && (other.save ?? at < index));
  useTabs.setState(
    tabs.filter((tab, index) => !isSpare(tab, index)),
    true,
  );
}

function removeTabs(goes: (tab: FileTab) => boolean): void {
  const tabs = useTabs.getState();
  const left = tabs.filter((tab) => !goes(tab));
  const { file } = useRoute.getState();
  if (file && !left.some((tab) => isSame(tab.file, file))) {
    const index = tabs.findIndex((tab) => isSame(tab.file, file));
    go({ file: (left[index] ?? left.at(-1))?.file }, { replace: true });
  }
  useTabs.setState(left, true);
  if (left.length === 0) usePanels.setState(({ pane }) => ({ pane: pane === 'viewer' ? 'list' : pane }));
}

export function closeSavedTabs(within: Place): void {
  removeTabs(({ file, save }) => !save && isWithin(file, within));
}

export async function closeTab(id: string): Promise<void> {
  const tab = useTabs.getState().find((one) => one.id === id);
  if (tab?.save) {
    const { choice } = await ask({
      title: t('unsaved.title', { name: nameOf(tab.file) }),
      body: t('unsaved.body'),
      choices: [
        { value: 'discard', label: t('unsaved.discard'), danger: true },
        { value: 'save', label: t('save') },
      ],
    });
    if (!choice || (choice === 'save' && !(await tab.save()))) return;
  }
  removeTabs((one) => one.id === id);
}
