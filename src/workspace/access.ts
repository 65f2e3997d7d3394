import type { SettingValues } from '../ports/settings';
import type { Workspace } from './workspace-choice';

/** The settings that say what agents may do in a window. */
export type Limits = Pick<SettingValues, 'requireToken' | 'readOnly' | 'toolSets' | 'deny'>;

/** Another gateway whose folders a call touches, and whose limits therefore bind it too. */
export interface Neighbour {
  readonly limits: Limits;
  readonly workspaces: readonly Workspace[];
  /** Those of its workspaces that the call may reach, as the source of a copy is reached. */
  readonly lent: readonly Workspace[];
}

/** Who is calling, and where the call's relative paths start. */
export interface Access {
  /** An agent (the MCP port, stdio, the CLI) reaches the workspaces; a person (the web port) the whole machine. */
  readonly audience: 'agent' | 'person';
  readonly readOnly: boolean;
  /** The tool or route that was called. */
  readonly tool: string;
  /** The call's `workspaceId` argument. */
  readonly workspaceId?: string;
  /** The `workspace=` of the caller's URL. */
  readonly defaultWorkspace?: string;
  readonly neighbours?: readonly Neighbour[];
}
