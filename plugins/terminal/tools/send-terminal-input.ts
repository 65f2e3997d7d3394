import { defineTool, GatewayError, z } from '../../../src/sdk';
import { bothEndsOf, lineOutput } from '../output/excerpt';
import { executionId, milliseconds, pagingOf, stateOf, stateOutput, withState } from '../schemas';
import { Tabs } from '../tabs';
import { waitOn } from '../wait';

/** Ctrl+C and Ctrl+D act at once, and an Enter after them would answer whatever comes next. */
// eslint-disable-next-line no-control-regex -- they are the keys
const ENDS_IN_KEY = /[\x03\x04]$/;

export default defineTool({
  name: 'send_terminal_input',
  summary: 'Type into a running command. Returns what follows, up to its next prompt or end.',
  details: '`\\u0003` is Ctrl+C, and `\\u0004` is Ctrl+D, which ends the input. No Enter is sent after either.',
  effect: 'execute',
  core: true,
  input: {
    executionId,
    text: z.string().max(1_000_000).describe('What to type; \\u0004 ends input'),
    enter: z.boolean().default(true).describe('Then press Enter'),
    waitMs: milliseconds.default(10_000).describe('Longest wait'),
  },
  routeBy: 'executionId',
  output: stateOutput.extend({
    combinedOutput: z.string().describe('The output from the line of the prompt on'),
    ...lineOutput,
  }),
  errors: { CONFLICT: 'It is not running.' },
  examples: [
    {
      before: [{ tool: 'terminal_execute', input: { command: 'printf "Name? "; read name; echo "Hello, $name"' } }],
      input: { executionId: '$executionId', text: 'Kim' },
      shows: 'Hello, Kim\n[status=completed',
    },
    {
      before: [{ tool: 'terminal_execute', input: { command: 'true' } }],
      input: { executionId: '$executionId', text: 'y' },
      fails: 'CONFLICT',
    },
  ],
  uses: { tabs: Tabs },
  async run({ executionId, text, enter, waitMs }, { tabs }, call) {
    const execution = await tabs.execution(executionId, call.access);
    const started = performance.now();
    await waitOn(execution, { waitMs, until: () => execution.status !== 'queued' }, call);
    if (execution.status !== 'running') {
      const advice = execution.isOver ? 'Run a new command with terminal_execute' : 'Send it again once it runs';
      throw new GatewayError('CONFLICT', `${executionId} is ${execution.status}, so nothing was typed. ${advice}.`);
    }
    const firstChanged = execution.output.mark();
    execution.type(enter && !ENDS_IN_KEY.test(text) ? `${text}\n` : text);
    await waitOn(execution, { waitMs: waitMs - (performance.now() - started) }, call);
    const { lines } = execution.output;
    const { text: combinedOutput, ...paging } = bothEndsOf(lines, firstChanged(), call.budget, execution.resumeAt);
    return { ...stateOf(execution), combinedOutput, ...paging };
  },
  text: (result) => withState(result.combinedOutput, result, pagingOf(result)),
});
