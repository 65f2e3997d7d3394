import { defineTool, z } from '../../../src/sdk';
import { indexOf, lineInput, lineOutput, pageOf } from '../output/excerpt';
import { executionId, milliseconds, pagingOf, stateOf, stateOutput, streamsOf, withState } from '../schemas';
import { Tabs } from '../tabs';
import { seeker, waitOn } from '../wait';

const WAIT_FOR_MS = 50_000;

export default defineTool({
  name: 'get_terminal_execution_output',
  summary: 'Read a command’s output by line. Can first wait for its end, or a text.',
  details: `\`waitFor\` is plain text in any case, looked for from \`offset\` on. With no \`waitMs\`, it is awaited for up to 50 s.
A new prompt also ends a wait. The pages, put end to end, are exactly the output.`,
  effect: 'read',
  hiddenWhenReadOnly: true,
  core: true,
  input: {
    executionId,
    ...lineInput,
    offset: lineInput.offset.describe('Last nextOffset; negative: from the end'),
    waitMs: milliseconds.default(0).describe('Longest wait; 50 s with waitFor'),
    waitFor: z.string().min(1).max(1000).optional().describe('Plain text to wait for'),
  },
  routeBy: 'executionId',
  output: stateOutput.extend({
    combinedOutput: z.string().describe('The lines asked for, from both streams'),
    stdout: z.string().describe('The start and end of the whole stream. Only the page at offset 1 has it'),
    stderr: z.string().describe('Likewise. Empty in a VS Code terminal'),
    matched: z.boolean().nullable().describe('Whether `waitFor` was printed'),
    ...lineOutput,
  }),
  examples: [
    {
      before: [{ tool: 'start_terminal_execution', input: { command: 'echo listening on 3000; sleep 60' } }],
      input: { executionId: '$executionId', waitFor: 'listening' },
      shows: 'listening on 3000\n[status=running',
    },
  ],
  uses: { tabs: Tabs },
  async run({ executionId, waitMs, waitFor, ...range }, { tabs }, call) {
    const execution = await tabs.execution(executionId, call.access);
    const { output } = execution;
    const until = waitFor ? seeker(execution, waitFor, indexOf(range.offset, output.lines.count)) : undefined;
    await waitOn(execution, { waitMs: waitMs || (until ? WAIT_FOR_MS : 0), until }, call);
    const { text, ...paging } = pageOf(output.lines, range, call.budget, execution.resumeAt);
    const streams = range.offset === 1 ? streamsOf(execution, call.budget) : { stdout: '', stderr: '' };
    return { ...stateOf(execution), combinedOutput: text, ...streams, matched: until?.() ?? null, ...paging };
  },
  text: (result) => withState(result.combinedOutput, result, { matched: result.matched, ...pagingOf(result) }),
});
