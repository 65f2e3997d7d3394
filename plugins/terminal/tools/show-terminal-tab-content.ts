import { defineTool, withFooter, z } from '../../../src/sdk';
import { lineInput, lineOutput, pageOf } from '../output/excerpt';
import { pagingOf, tabId } from '../schemas';
import { Tabs } from '../tabs';

export default defineTool({
  name: 'show_terminal_tab_content',
  summary: 'Read a tab’s commands and their output, by line.',
  details: 'It holds the commands that were run through the gateway, and not those that the user typed in VS Code.',
  effect: 'read',
  hiddenWhenReadOnly: true,
  input: { tabId, ...lineInput },
  routeBy: 'tabId',
  output: z.object({
    tabId: z.string(),
    content: z.string(),
    cwd: z.string(),
    runningExecutionId: z.string().nullable().describe('The command that runs, or is about to'),
    ...lineOutput,
  }),
  examples: [
    {
      before: [{ tool: 'terminal_execute', input: { command: 'echo hello' } }],
      input: { tabId: '$tabId' },
      shows: '$ echo hello\nhello',
    },
  ],
  uses: { tabs: Tabs },
  async run({ tabId, ...range }, { tabs }, { access, budget }) {
    const { content, current, shell } = await tabs.tab(tabId, access);
    const unfinished = current ? current.output.lines.count - current.output.finishedLines : 0;
    const { text, ...paging } = pageOf(content, range, budget, current ? content.count - unfinished + 1 : null);
    return { tabId, content: text, cwd: shell.cwd, runningExecutionId: current?.id ?? null, ...paging };
  },
  text: (result) =>
    withFooter(result.content || 'No output.', { runningExecutionId: result.runningExecutionId, ...pagingOf(result) }),
});
