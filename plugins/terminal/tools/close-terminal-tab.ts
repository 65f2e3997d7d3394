import { defineTool, z } from '../../../src/sdk';
import { tabId } from '../schemas';
import { Tabs } from '../tabs';

export default defineTool({
  name: 'close_terminal_tab',
  summary: 'Close a terminal tab, ending all its processes.',
  effect: 'execute',
  input: { tabId },
  routeBy: 'tabId',
  output: z.object({ tabId: z.string(), closed: z.literal(true) }),
  examples: [{ before: [{ tool: 'new_terminal_tab', input: {} }], input: { tabId: '$tabId' }, shows: 'Closed tab1-' }],
  uses: { tabs: Tabs },
  async run({ tabId }, { tabs }, { access }) {
    await tabs.close(await tabs.tab(tabId, access));
    return { tabId, closed: true as const };
  },
  text: ({ tabId }) => `Closed ${tabId}`,
});
