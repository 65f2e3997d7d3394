import { cp, readFile } from 'node:fs/promises';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { percentile, timeOf } from '../measure';
import type { Bench, Suite } from '../suite';

/** Two real projects: zod's third version, and all of zod, which has over ten times the text. */
const PROJECTS = {
  small: { from: 'node_modules/zod/src/v3', file: 'small/errors.ts', symbol: 'getErrorMap' },
  large: { from: 'node_modules/zod/src', file: 'large/v4/core/util.ts', symbol: 'cleanRegex' },
};
type Project = (typeof PROJECTS)['small'];
const OUTLINED = 'large/v4/core/errors.ts';

export default {
  async prepare({ files }) {
    const compilerOptions = { strict: true, target: 'es2022', module: 'preserve', types: [], noEmit: true };
    for (const [name, { from }] of Object.entries(PROJECTS)) {
      const skipped = name === 'small' ? /[\\/](tests|benchmarks)$/ : /[\\/]benchmarks$/;
      await cp(from, files.path(name), { recursive: true, dereference: true, filter: (path) => !skipped.test(path) });
      await files.write(`${name}/tsconfig.json`, JSON.stringify({ compilerOptions }));
    }
  },

  async run(bench) {
    for (const [name, project] of Object.entries(PROJECTS)) {
      const place = { path: project.file, symbol: project.symbol };
      bench.record(
        `first find_references, ${name}`,
        await timeOf(() => bench.gateway.call('find_references', place)),
        'ms',
      );
      await questions(bench, name, project);
      await job(bench, name, project);
    }
    const lines = (await readFile(bench.sandbox.files.path(OUTLINED), 'utf8')).split('\n').length;
    const outline = await bench.gateway.call('get_document_symbols', { path: OUTLINED });
    bench.record('outline, for each 500 lines', (encode(outline).length * 500) / lines, 'tokens', 800);
  },
} satisfies Suite;

async function questions(bench: Bench, name: string, { file: path, symbol }: Project): Promise<void> {
  const { gateway, window } = bench;
  const { line, character } = (await gateway.json('prepare_rename', { path, symbol })) as {
    line: number;
    character: number;
  };
  const at = { path, line, character };
  const calls: [tool: string, input: Record<string, unknown>, provider?: string][] = [
    ['get_hover', at, 'executeHoverProvider'],
    ['get_definition', at, 'executeDefinitionProvider'],
    ['find_references', at, 'executeReferenceProvider'],
    ['get_document_symbols', { path }, 'executeDocumentSymbolProvider'],
    ['get_workspace_symbols', { query: symbol }, 'executeWorkspaceSymbolProvider'],
    ['get_format_edits', { path }, 'executeFormatDocumentProvider'],
    ['prepare_rename', at, 'prepareRename'],
    ['get_rename_edits', { ...at, newName: 'other' }],
    ['get_call_hierarchy', at],
    ['read_symbol', { path, symbol }],
    ['get_code_actions', at],
    ['get_diagnostics', { path }],
    ['get_active_editor', {}],
    ['list_open_documents', {}],
  ];
  const file = bench.sandbox.files.path(path);
  for (const [tool, input, provider] of calls) {
    // Reaching into the extension host is one local HTTP request, and so stands for the ping.
    const bare = (): unknown =>
      window?.evaluate(
        async ({ commands, Uri, Position }, sent) => {
          const uri = Uri.file(sent.file);
          const second = sent.provider?.includes('Format')
            ? { tabSize: 2, insertSpaces: true }
            : new Position(sent.line - 1, sent.character);
          const args = sent.provider?.includes('Workspace') ? [sent.symbol] : [uri, second];
          await commands.executeCommand(`vscode.${sent.provider ?? ''}`, ...args);
        },
        { provider, file, line, character, symbol },
      );
    const against = window && provider ? { floor: ['the bare provider', bare] as const, target: 1.5 } : {};
    await bench.compare(`${tool}, ${name}`, { work: () => gateway.call(tool, input), runs: 12, ...against });
  }
  await bench.compare(`find_references, ${name}, REST`, { work: () => gateway.rest('find_references', at), runs: 12 });
}

/** Reads a function by name, renames it, makes and fixes a type error, and tidies up. */
async function job(bench: Bench, name: string, { file: path, symbol }: Project): Promise<void> {
  const results: string[] = [];
  const step = (tool: string, input: Record<string, unknown>): Promise<number> =>
    timeOf(async () => results.push(await bench.gateway.call(tool, input)));
  const [sound, broken] = ['export function renamed', "export const oops: number = '';\nexport function renamed"];
  const edit = (oldText: string, newText: string): Promise<number> =>
    step('apply_text_edits', { path, edits: [{ oldText, newText }], diagnostics: true });

  await step('read_symbol', { path, symbol });
  bench.record(`rename_symbol, ${name}`, await step('rename_symbol', { path, symbol, newName: 'renamed' }), 'ms');
  const edits = [await edit(sound, broken), await edit(broken, sound)];
  bench.record(`format_document, ${name}`, await step('format_document', { path }), 'ms');
  bench.record(`a job of ${results.length} calls, ${name}`, encode(results.join('\n')).length, 'tokens');

  edits.push(await edit(sound, broken), await edit(broken, sound), await edit(sound, broken));
  bench.record(`edit with diagnostics, ${name}`, percentile(edits, 0.5), 'ms', 1000);
  bench.record(
    `apply_code_action, ${name}`,
    await step('apply_code_action', { path, title: 'Organize Imports' }),
    'ms',
  );
}
