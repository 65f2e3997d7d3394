import type { z } from 'zod/v3';
import type cancelExportJob from '../../../plugins/export/tools/cancel-export-job';
import type extractArchive from '../../../plugins/export/tools/extract-archive';
import type getExportJob from '../../../plugins/export/tools/get-export-job';
import type startExportJob from '../../../plugins/export/tools/start-export-job';
import type copyEntry from '../../../plugins/fs/tools/copy-entry';
import type createDirectory from '../../../plugins/fs/tools/create-directory';
import type createFile from '../../../plugins/fs/tools/create-file';
import type deleteEntry from '../../../plugins/fs/tools/delete-entry';
import type listChanges from '../../../plugins/fs/tools/list-changes';
import type listDirectory from '../../../plugins/fs/tools/list-directory';
import type listWorkspaces from '../../../plugins/fs/tools/list-workspaces';
import type moveEntry from '../../../plugins/fs/tools/move-entry';
import type readTextFile from '../../../plugins/fs/tools/read-text-file';
import type renameEntry from '../../../plugins/fs/tools/rename-entry';
import type undoChange from '../../../plugins/fs/tools/undo-change';
import type writeTextFile from '../../../plugins/fs/tools/write-text-file';
import type findFiles from '../../../plugins/search/tools/find-files';
import type searchText from '../../../plugins/search/tools/search-text';
import type cancelTerminalExecution from '../../../plugins/terminal/tools/cancel-terminal-execution';
import type closeTerminalTab from '../../../plugins/terminal/tools/close-terminal-tab';
import type getTerminalExecutionOutput from '../../../plugins/terminal/tools/get-terminal-execution-output';
import type listTerminalTabs from '../../../plugins/terminal/tools/list-terminal-tabs';
import type newTerminalTab from '../../../plugins/terminal/tools/new-terminal-tab';
import type sendTerminalInput from '../../../plugins/terminal/tools/send-terminal-input';
import type startTerminalExecution from '../../../plugins/terminal/tools/start-terminal-execution';
import type { Arguments } from '../../kernel/define';

/** The tools that the page calls. A change to one's declaration that breaks the page does not compile. */
type Declared =
  | typeof cancelExportJob
  | typeof cancelTerminalExecution
  | typeof closeTerminalTab
  | typeof copyEntry
  | typeof createDirectory
  | typeof createFile
  | typeof deleteEntry
  | typeof extractArchive
  | typeof findFiles
  | typeof getExportJob
  | typeof getTerminalExecutionOutput
  | typeof listChanges
  | typeof listDirectory
  | typeof listTerminalTabs
  | typeof listWorkspaces
  | typeof moveEntry
  | typeof newTerminalTab
  | typeof readTextFile
  | typeof renameEntry
  | typeof searchText
  | typeof sendTerminalInput
  | typeof startExportJob
  | typeof startTerminalExecution
  | typeof undoChange
  | typeof writeTextFile;

type Tools = { [Tool in Declared as Tool['name']]: Tool };

export type ToolName = keyof Tools;
export type InputOf<Name extends ToolName> = Arguments<Tools[Name]['input']>;
export type ResultOf<Name extends ToolName> = z.output<Tools[Name]['output']>;

export type Workspace = ResultOf<'list_workspaces'>['workspaces'][number];
