import { ok } from 'node:assert/strict';
import { copyZod } from '../../harness/typescript-project';
import { timeOf } from '../measure';
import type { Suite } from '../suite';
import { tokensIn } from '../tokens';

const RELEASE_SCRIPT = `for step in lint test bundle; do echo "$step: ok"; sleep 0.1; done
printf 'Version to release? '
read version
echo "Released $version"
`;

/** An agent's whole job on a real project. Each step goes only by what the text of earlier results said. */
export default {
  async prepare({ files }) {
    await copyZod(files);
    await files.write('release.sh', RELEASE_SCRIPT);
  },
  async run(bench) {
    const results: string[] = [];
    /** Makes a call, and gives the groups of `expected` in its text. */
    const step = async (tool: string, input: Record<string, unknown>, expected: RegExp): Promise<string[]> => {
      const text = await bench.gateway.call(tool, input);
      results.push(text);
      const match = expected.exec(text);
      ok(match, `${tool} did not give ${String(expected)}:\n${text}`);
      return match.slice(1);
    };
    const time = await timeOf(async () => {
      await step('directory_tree', {}, /release\.sh/);
      const [path, line = ''] = await step('read_symbol', { symbol: 'cleanRegex' }, /^(\S+)\n[^]*?(const start = .*)/);
      await step(
        'rename_symbol',
        { path, symbol: 'cleanRegex', newName: 'stripAnchors' },
        /(Modified .*\n){2}.*totalEdits=8/,
      );
      const broken = line.replace('start', 'start:string');
      const edit = (oldText: string, newText: string): Record<string, unknown> => ({
        path,
        edits: [{ oldText, newText }],
        diagnostics: true,
      });
      await step('apply_text_edits', edit(line, broken), /error.*not assignable to type 'string'/);
      await step('apply_text_edits', edit('start:string', 'start:number'), /^(?![^]*\berror\b)/);
      const [changeId] = await step('format_document', { path }, /changeId=([\w-]+)/);
      const [executionId] = await step(
        'terminal_execute',
        { command: 'sh release.sh' },
        /bundle: ok\nVersion to release\?[^]*executionId=([\w-]+)/,
      );
      await step('send_terminal_input', { executionId, text: '5.0.0' }, /Released 5\.0\.0[^]*exitCode=0/);
      await step('undo_change', { changeId }, /Modified/);
      await step('export_archive', { paths: ['src/v4/core'] }, /downloadUrl=/);
    });
    bench.record('the whole job', results.length, 'calls', 14);
    bench.record('the whole job: results', await tokensIn(results.join('\n')), 'tokens', 5000);
    bench.record('the whole job: time, from a cold start', time / 1000, 's');
  },
} satisfies Suite;
