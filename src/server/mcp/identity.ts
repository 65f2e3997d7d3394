import type { Implementation, ServerCapabilities } from '@modelcontextprotocol/sdk/types.js';
import type { Service } from './backend';

/** Some clients cut instructions at 2 KB, and every conversation pays for them. */
const INSTRUCTIONS = `Files, search, language intelligence and terminals of the user's open folders (workspaces), unsaved editor text included.
Paths are literal: relative to the workspace, or absolute. With one workspace, leave workspaceId out. With several, pass workspaceId (an id or name from list_workspaces) or an absolute path.
A result may end in [name=value …]: ids, status and paging. On truncated=true, call again with offset=nextOffset only if you need more. offset and line count from 1, character from 0. A failure reads "CODE: what happened. What to do."
Work in few calls, with those of these tools that are listed:
- Orient with directory_tree, then find_files or search_text. Read several files at once with read_files, or one function with read_symbol.
- Language tools take symbol ("name" or "Class.method"), so no position is needed. Prefer find_references and rename_symbol to text search.
- Put all of a file's edits in one apply_text_edits, or many files' in one apply_patch; replace_text replaces across files. Pass diagnostics=true to get the problems in the same call. Don't reread to verify: an edit applies whole or not at all.
- Every write returns a changeId for undo_change.
- terminal_execute returns the output and exit code. On status=running, wait with get_terminal_execution_output (waitMs, waitFor); never run the command again.`;

export function serverInfo({ backend }: Service): Implementation {
  return { name: 'vscode-filesystem-ext-mcp', title: 'Workspace Gateway', version: backend.version };
}

export function serverOptions(listChanged = false): {
  capabilities: Pick<ServerCapabilities, 'tools' | 'resources'>;
  instructions: string;
} {
  return { capabilities: { tools: { listChanged }, resources: {} }, instructions: INSTRUCTIONS };
}
