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
}
