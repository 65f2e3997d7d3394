import {
  ClipboardPaste,
  Copy,
  Download,
  FileArchive,
  FilePlus,
  FolderOpen,
  FolderPlus,
  FolderUp,
  ImageDown,
  Link,
  Link2,
  PackageOpen,
  Pencil,
  Scissors,
  Trash2,
  Undo2,
  Upload,
  type LucideIcon,
} from 'lucide-react';
import { startNaming } from '../list/selection';
import { mayBeExtracted } from '../places/file-kind';
import { nameOf, parentOf, type Entry, type Place } from '../places/place';
import { pickAndUpload } from '../transfers/destination';
import { download, exportEntries } from '../transfers/download';
import { isShortcut } from '../ui/shortcut';
import { toastError } from '../ui/toasts';
import { copyPaths, hold, paste, useClipboard } from './clipboard';
import { extract } from './extract';
import { openEntry, openFolder, reveal } from './open';
import { remove } from './remove';
import { canUndo, undo } from './undo';

/** What a command acts on: the selected entries, and the folder that new things go into. */
export interface Target {
  readonly folder: Place;
  readonly entries: readonly Entry[];
}

interface Command {
  readonly icon: LucideIcon;
  /** The first is the one that menus show. */
  readonly keys?: readonly string[];
  readonly when?: (target: Target) => boolean;
  readonly run: (target: Target) => unknown;
}

const some = ({ entries }: Target): boolean => entries.length > 0;
const noRoot = (target: Target): boolean => some(target) && target.entries.every(({ path }) => path !== '');
const orFolder = ({ entries, folder }: Target): readonly Entry[] =>
  entries.length > 0 ? entries : [{ ...folder, isFolder: true }];

function startNew(folder: Place, kind: 'file' | 'folder'): void {
  openFolder(folder);
  startNaming(folder, { kind });
}

function startRename({ entries: [entry] }: Target): void {
  if (!entry) return;
  reveal(entry);
  startNaming(parentOf(entry), { kind: 'rename', name: nameOf(entry) });
}

function openAll({ entries }: Target): void {
  const files = entries.filter(({ isFolder }) => !isFolder);
  (files.length > 0 ? files : entries.slice(0, 1)).forEach(openEntry);
}

const MOST_OPENED = 30;

/** The one table behind the toolbar, the menus and the keys. */
const TABLE = {
  open: { icon: FolderOpen, keys: ['Enter'], when: (on) => some(on) && on.entries.length <= MOST_OPENED, run: openAll },
  newFile: { icon: FilePlus, keys: ['Alt+N'], run: ({ folder }) => startNew(folder, 'file') },
  newFolder: { icon: FolderPlus, keys: ['Alt+Shift+N'], run: ({ folder }) => startNew(folder, 'folder') },
  uploadFiles: { icon: Upload, keys: ['Alt+U'], run: ({ folder }) => pickAndUpload('files', folder) },
  uploadFolder: { icon: FolderUp, keys: ['Alt+Shift+U'], run: ({ folder }) => pickAndUpload('folder', folder) },
  cut: { icon: Scissors, keys: ['Mod+X'], when: noRoot, run: ({ entries }) => hold('move', entries) },
  copy: { icon: Copy, keys: ['Mod+C'], when: noRoot, run: ({ entries }) => hold('copy', entries) },
  paste: {
    icon: ClipboardPaste,
    keys: ['Mod+V'],
    when: () => useClipboard.getState().entries.size > 0,
    run: ({ folder }) => paste(folder),
  },
  rename: { icon: Pencil, keys: ['F2'], when: (on) => on.entries.length === 1 && noRoot(on), run: startRename },
  delete: { icon: Trash2, keys: ['Delete', 'Mod+Backspace'], when: noRoot, run: ({ entries }) => remove(entries) },
  undo: { icon: Undo2, keys: ['Mod+Z'], when: canUndo, run: () => undo() },
  copyPath: { icon: Link, keys: ['Alt+Shift+C'], run: (on) => copyPaths(orFolder(on), 'absolute') },
  copyRelativePath: { icon: Link2, keys: ['Alt+Shift+R'], run: (on) => copyPaths(orFolder(on), 'relative') },
  download: { icon: Download, keys: ['Alt+S'], when: some, run: ({ entries }) => download(entries) },
  downloadArchive: { icon: FileArchive, keys: ['Alt+Shift+S'], run: (on) => exportEntries(orFolder(on), 'archive') },
  downloadImage: { icon: ImageDown, run: (on) => exportEntries(orFolder(on), 'disguised-image') },
  extract: {
    icon: PackageOpen,
    keys: ['Alt+X'],
    when: (on) => some(on) && on.entries.every(({ isFolder, path }) => !isFolder && mayBeExtracted(path)),
    run: ({ entries }) => extract(entries),
  },
} satisfies Record<string, Command>;

export type CommandId = keyof typeof TABLE;
export const COMMANDS: Record<CommandId, Command> = TABLE;

export function isEnabled(id: CommandId, target: Target): boolean {
  return COMMANDS[id].when?.(target) ?? true;
}

export async function runCommand(id: CommandId, target: Target): Promise<void> {
  try {
    await COMMANDS[id].run(target);
  } catch (error) {
    toastError(error);
  }
}

/** Runs the command that a key press stands for, and says whether there was one. */
export function runKey(event: KeyboardEvent, target: Target): boolean {
  const ids = Object.keys(COMMANDS) as CommandId[];
  const id = ids.find((one) => COMMANDS[one].keys?.some((key) => isShortcut(event, key)));
  if (!id || !isEnabled(id, target)) return false;
  event.preventDefault();
  void runCommand(id, target);
  return true;
}
