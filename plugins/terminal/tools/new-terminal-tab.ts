import { defineTool, withFooter, z } from '../../../src/sdk';
import { cwdPath } from '../schemas';
import { Tabs } from '../tabs';

export default defineTool({
  name: 'new_terminal_tab',
  summary: 'Open a terminal tab. Only commands that name it run there.',
  effect: 'execute',
  input: { title: z.string().max(100).optional().describe('Default: its tabId'), cwdPath },
  output: z.object({ tabId: z.string(), title: z.string(), cwd: z.string(), workspaceId: z.string() }),
  examples: [{ files: { 'web/': '' }, input: { title: 'Server', cwdPath: 'web' }, shows: 'Opened Server' }],
  uses: { tabs: Tabs },
  async run(input, { tabs }, { access }) {
    const { id, title, shell, workspace } = await tabs.open(input.title, input.cwdPath, access);
    return { tabId: id, title, cwd: shell.cwd, workspaceId: workspace.id };
  },
  text: ({ tabId, title, cwd }) => withFooter(title === tabId ? '' : `Opened ${title}`, { tabId, cwd }),
});
