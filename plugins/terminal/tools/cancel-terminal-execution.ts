import { defineTool } from '../../../src/sdk';
import { executionId, stateOf, stateOutput, withState } from '../schemas';
import { Tabs } from '../tabs';

export default defineTool({
  name: 'cancel_terminal_execution',
  summary: 'Stop a command and every process it started.',
  details: 'It returns once they are gone. A queued command never runs, and a finished one keeps its status.',
  effect: 'execute',
  core: true,
  input: { executionId },
  routeBy: 'executionId',
  output: stateOutput,
  examples: [
    {
      before: [{ tool: 'start_terminal_execution', input: { command: 'sleep 600' } }],
      input: { executionId: '$executionId' },
      shows: 'status=cancelled',
    },
  ],
  uses: { tabs: Tabs },
  async run({ executionId }, { tabs }, { access }) {
    const execution = await tabs.execution(executionId, access);
    await execution.cancel();
    return stateOf(execution);
  },
  text: (result) => withState('', { ...result, exitCode: result.status === 'cancelled' ? null : result.exitCode }),
});
