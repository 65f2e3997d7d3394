import { defineTool, page, pageOutput, withFooter, z, type Budget } from '../../../src/sdk';
import { status } from '../schemas';
import { shortened, type Tab } from '../tab';
import { Tabs } from '../tabs';

const RECENT = 20;

const tabOutput = z.object({
  tabId: z.string(),
  title: z.string(),
  workspaceId: z.string(),
  cwd: z.string(),
  status: z.enum(['idle', 'running']),
  isDefault: z.boolean().describe('Whether its workspace’s commands go here when they name no tab'),
  runningExecutionId: z.string().nullable().describe('The command that runs, or is about to'),
  recentCommands: z
    .array(z.object({ executionId: z.string(), command: z.string(), status, exitCode: z.number().nullable() }))
    .describe(`The last ${RECENT}, oldest first. Long commands are cut`),
});
const output = z.object({
  tabs: z.array(tabOutput),
  defaultTabId: z.string().nullable().describe('Null unless exactly one of the tabs is a default'),
  truncated: pageOutput.truncated.describe('Whether tabs were left out. `workspaceId` narrows the list'),
});
type Listed = z.output<typeof tabOutput>;

export default defineTool({
  name: 'list_terminal_tabs',
  summary: 'List the terminal tabs and their latest commands.',
  effect: 'read',
  hiddenWhenReadOnly: true,
  input: {},
  output,
  examples: [{ before: [{ tool: 'terminal_execute', input: { command: 'echo hi' } }], input: {}, shows: 'echo hi' }],
  uses: { tabs: Tabs },
  run: async (_input, { tabs }, { access, budget }) => listing((await tabs.list(access)).map(describe), budget),
  merge: (results, budget) => {
    const all = results.flatMap(({ tabs }) => tabs);
    const merged = listing(all, budget);
    return { ...merged, truncated: [merged, ...results].some(({ truncated }) => truncated) };
  },
  text: ({ tabs, defaultTabId, truncated }) =>
    withFooter(tabs.map(render).join('\n') || 'No tabs are open.', { defaultTabId, truncated: truncated || null }),
});

function describe({ id, title, workspace, shell, isBusy, role, current, executions }: Tab): Listed {
  return {
    tabId: id,
    title,
    workspaceId: workspace.id,
    cwd: shell.cwd,
    status: isBusy ? 'running' : 'idle',
    isDefault: role === 'default',
    runningExecutionId: current?.id ?? null,
    recentCommands: executions.slice(-RECENT).map(({ id, order, status, exitCode }) => ({
      executionId: id,
      command: shortened(order.command, 1000),
      status,
      exitCode,
    })),
  };
}

function listing(all: Listed[], budget: Budget): z.output<typeof output> {
  const { items, truncated } = page(all, { offset: 1, limit: all.length }, budget, render);
  const [only, ...others] = all.filter(({ isDefault }) => isDefault);
  return { tabs: items, defaultTabId: only && others.length === 0 ? only.tabId : null, truncated };
}

function render({ tabId, title, cwd, status, recentCommands }: Listed): string {
  const commands = recentCommands.slice(-3).map(({ executionId, command, status, exitCode }) => {
    const outcome = status === 'failed' && exitCode !== null ? `exitCode=${exitCode}` : status;
    return `\n  ${executionId} ${outcome}: ${shortened(command.replace(/\s+/g, ' '), 80)}`;
  });
  return `${tabId}${title === tabId ? '' : ` "${title}"`} ${status} ${cwd}${commands.join('')}`;
}
