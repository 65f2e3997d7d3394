import { equal, match, rejects } from 'node:assert/strict';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GatewayClient } from '../../harness/client';

type Input = Record<string, unknown>;

/** One client of the soak, bound to one window, with a folder of its own there. */
export interface Visitor {
  readonly gateway: GatewayClient;
  readonly name: string;
  /** The name of its workspace, which is also what that workspace's `who.txt` holds. */
  readonly workspace: string;
  /** How many lines it has added to its workspace's `shared.txt`. */
  added: number;
  /** Calls a tool, checks its text, and gives the fields of the closing line. */
  readonly call: (
    tool: string,
    input: Input,
    expected?: RegExp | string,
  ) => Promise<Record<string, string | undefined>>;
}

/** A few calls whose answers are known. `mark` is unique to this run of it. */
export type Errand = (visitor: Visitor, mark: string) => Promise<void>;

export const project = (name: string): Record<string, string> => ({
  [`${name}/tsconfig.json`]: '{ "compilerOptions": { "strict": true, "lib": ["es5"], "module": "preserve" } }',
  [`${name}/lib.ts`]: `export function area${name}(side: number) {\n  return side * side;\n}\n`,
  [`${name}/use.ts`]: `import { area${name} } from './lib';\nexport const one = area${name}(1);\n`,
});

const read: Errand = async ({ call, name, workspace }) => {
  await call('list_workspaces', {}, workspace);
  await call('read_text_file', { path: 'who.txt' }, `1: ${workspace}`);
  await call('read_files', { paths: ['who.txt', `${name}/use.ts`] }, `1: ${workspace}`);
  await call('read_json_file', { path: `${name}/tsconfig.json`, query: 'compilerOptions.module' }, 'preserve');
  await call('list_directory', { path: name }, 'lib.ts');
  await call('directory_tree', { path: name }, 'use.ts');
  await call('find_files', { path: name, pattern: '*.ts' }, 'totalMatches=2');
  await call('search_text', { path: name, query: `area${name}` }, 'totalMatches=3');
};

const editTogether: Errand = async (visitor, mark) => {
  await visitor.call('apply_text_edits', { path: 'shared.txt', edits: [{ oldText: 'END', newText: `${mark}\nEND` }] });
  visitor.added++;
};

const write: Errand = async ({ call, name }, mark) => {
  const at = (file: string): string => `${name}/work/${file}`;
  await call('create_directory', { path: at('') });
  await call('create_file', { path: at('a.txt') });
  await call('write_text_file', { path: at('a.txt'), content: `old ${mark}\n` });
  await call('apply_patch', {
    patch: `*** Begin Patch\n*** Update File: ${at('a.txt')}\n-old ${mark}\n+new ${mark}\n*** End Patch`,
  });
  const { changeId } = await call('replace_text', { path: at(''), query: 'new', replacement: 'wrong' });
  await call('undo_change', { changeId });
  await call('copy_entry', { fromPath: at('a.txt'), toPath: at('b.txt') });
  await call('rename_entry', { fromPath: at('b.txt'), toPath: at('c.txt') });
  await call('move_entry', { fromPath: at('c.txt'), toPath: at('d/c.txt') });
  await call('read_text_file', { path: at('d/c.txt') }, `1: new ${mark}`);
  await call('write_binary_file', { path: at('e.bin'), contentBase64: btoa(mark) });
  await call('read_binary_file', { path: at('e.bin') }, btoa(mark));
  await call('list_changes', { limit: 5 }, 'agent');
  await call('delete_entry', { path: at('') });
};

const ask: Errand = async ({ call, name }) => {
  const [path, symbol] = [`${name}/lib.ts`, `area${name}`];
  await call('read_symbol', { path, symbol }, 'side * side');
  await call('find_references', { path, symbol }, 'use.ts');
  await call('get_definition', { path: `${name}/use.ts`, line: 2, character: 20 }, 'lib.ts');
  await call('get_hover', { path, symbol }, 'side: number');
  await call('get_call_hierarchy', { path, symbol }, 'use.ts');
  await call('get_document_symbols', { path }, symbol);
  await call('get_workspace_symbols', { query: symbol }, path);
  await call('prepare_rename', { path, symbol }, symbol);
  await call('get_rename_edits', { path, symbol, newName: 'size' }, 'use.ts');
  await call('get_format_edits', { path });
  await call('get_code_actions', { path, symbol });
  await call('get_active_editor', {});
  await call('list_open_documents', {});
};

const refactor: Errand = async ({ call, name }) => {
  const [path, symbol, user] = [`${name}/lib.ts`, `area${name}`, `${name}/use.ts`];
  const content = project(name)[user] ?? '';
  await call('rename_symbol', { path, symbol, newName: `size${name}` }, 'totalEdits=3');
  await call('rename_symbol', { path, symbol: `size${name}`, newName: symbol }, 'totalEdits=3');
  await call('write_text_file', { path: user, content: `export const one  =  ${symbol}(1);\n` });
  await call('get_diagnostics', { path: user }, 'Cannot find name');
  await call('apply_code_action', { path: user, line: 1, character: 22, title: 'Add import from "./lib"' }, 'Modified');
  await call('format_document', { path: user }, 'Modified');
  await call('write_text_file', { path: user, content });
};

const archive: Errand = async ({ call, name, workspace }) => {
  const [paths, outputPath] = [['who.txt'], `${name}/out/a.zip`];
  await call('export_archive', { paths, outputPath }, 'status=completed');
  await call('extract_archive', { path: outputPath, toPath: `${name}/out` });
  await call('read_text_file', { path: `${name}/out/who.txt` }, `1: ${workspace}`);
  await call('delete_entry', { path: `${name}/out` });
  const { jobId } = await call('export_disguised_image', { paths }, 'status=completed');
  await call('download_export_job', { jobId, limit: 12 }, 'iVBORw0K');
  const started = await call('start_export_job', { paths, format: 'archive' });
  await call('cancel_export_job', { jobId: started.jobId });
  await call('get_export_job', { jobId: started.jobId, waitMs: 30_000 }, /status=(cancelled|completed)/);
};

const converse: Errand = async ({ call, workspace }, mark) => {
  const { tabId } = await call('new_terminal_tab', {});
  const command = 'printf "Name? "; read name; echo "$name in $(cat who.txt)"';
  const { executionId } = await call('terminal_execute', { tabId, command }, 'status=running');
  await call('send_terminal_input', { executionId, text: mark });
  await call('get_terminal_execution_output', { executionId, waitMs: 30_000 }, `${mark} in ${workspace}`);
  const slow = await call('start_terminal_execution', { tabId, command: 'sleep 600 & sleep 600' });
  await call('cancel_terminal_execution', { executionId: slow.executionId });
  await call('get_terminal_execution', { executionId: slow.executionId }, 'status=cancelled');
  await call('show_terminal_tab_content', { tabId }, mark);
  await call('list_terminal_tabs', {}, tabId);
  await call('close_terminal_tab', { tabId });
};

const giveUp: Errand = async ({ gateway, workspace }) => {
  const input = { command: 'sleep 600', mode: 'compatibility', workspaceId: workspace };
  await rejects(
    gateway.mcp.callTool({ name: 'terminal_execute', arguments: input }, undefined, {
      signal: AbortSignal.timeout(200),
    }),
  );
  const dropped = request(new URL('/api/tools/terminal_execute', gateway.url), { method: 'POST', agent: false });
  dropped.on('error', () => undefined).end(JSON.stringify(input));
  await sleep(200);
  dropped.destroy();
  const { status, body } = await gateway.rest('read_text_file', { path: 'who.txt', workspaceId: workspace });
  equal(status, 200);
  match(String(body.content), new RegExp(workspace));
};

/** Each as often as it is listed. */
export const ERRANDS = [
  read,
  read,
  read,
  editTogether,
  editTogether,
  editTogether,
  write,
  write,
  ask,
  refactor,
  archive,
  converse,
  giveUp,
];
