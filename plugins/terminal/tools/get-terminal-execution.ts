import { defineTool, z } from '../../../src/sdk';
import { executionId, stateOf, stateOutput, withState } from '../schemas';
import { shortened } from '../tab';
import { Tabs } from '../tabs';

export default defineTool({
  name: 'get_terminal_execution',
  summary: 'Get a command’s status, exit code and times, without its output.',
  effect: 'read',
  hiddenWhenReadOnly: true,
  input: { executionId },
  routeBy: 'executionId',
  output: stateOutput.extend({
    command: z.string().describe('Its first 4,000 bytes'),
    createdAt: z.string(),
    startedAt: z.string().nullable(),
    finishedAt: z.string().nullable(),
    durationMs: z.number().nullable().describe('How long it ran, or has run so far'),
  }),
  errors: { NOT_FOUND: 'Finished executions are kept 30 minutes.' },
  examples: [
    {
      before: [{ tool: 'terminal_execute', input: { command: 'exit 3' } }],
      input: { executionId: '$executionId' },
      shows: 'status=failed exitCode=3',
    },
    { input: { executionId: 'run9' }, fails: 'NOT_FOUND' },
  ],
  uses: { tabs: Tabs },
  async run({ executionId }, { tabs }, { access }) {
    const execution = await tabs.execution(executionId, access);
    const { order, createdAt, startedAt, finishedAt } = execution;
    return {
      ...stateOf(execution),
      command: shortened(order.command, 4000),
      createdAt: createdAt.toISOString(),
      startedAt: startedAt?.toISOString() ?? null,
      finishedAt: finishedAt?.toISOString() ?? null,
      durationMs: startedAt ? (finishedAt?.getTime() ?? Date.now()) - startedAt.getTime() : null,
    };
  },
  text(result) {
    const { command, tabId, cwd, startedAt, durationMs } = result;
    return withState(`$ ${shortened(command, 200)}`, result, { tabId, cwd, startedAt, durationMs });
  },
});
