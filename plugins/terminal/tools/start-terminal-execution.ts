import { defineTool } from '../../../src/sdk';
import { commandInput, orderOf, stateOf, stateOutput, withState } from '../schemas';
import { Tabs } from '../tabs';

export default defineTool({
  name: 'start_terminal_execution',
  summary: 'Start a shell command and return at once. For servers, pass timeoutMs=0.',
  details: 'Follow it with `get_terminal_execution_output`, which can wait for its end or for a text.',
  effect: 'execute',
  input: commandInput,
  routeBy: 'tabId',
  output: stateOutput,
  examples: [{ input: { command: 'echo ready; sleep 60', timeoutMs: 0 }, shows: 'executionId=run1-' }],
  uses: { tabs: Tabs },
  run: async (input, { tabs }, { access }) => stateOf(await tabs.start(orderOf(input), input, access)),
  text: (result) => withState('', result, { executionId: result.executionId, tabId: result.tabId }),
});
