import { defineTool, z } from '../../../src/sdk';
import { bothEndsOf, lineOutput } from '../output/excerpt';
import { commandInput, milliseconds, orderOf, pagingOf, stateOf, stateOutput, streamsOf, withState } from '../schemas';
import { Tabs } from '../tabs';
import { waitOn } from '../wait';

export default defineTool({
  name: 'terminal_execute',
  summary: 'Run a shell command; cd lasts. At a prompt, or after waitMs, it returns still running.',
  details: `A long result gives its start and its end; \`get_terminal_execution_output\` reads on from \`nextOffset\`.
A command for a busy tab queues if the tab was named, and otherwise gets a free or new one.
\`waitMs\` covers the whole call, and \`timeoutMs\` only the running command. Cancelling the call ends the command.`,
  effect: 'execute',
  core: true,
  input: { ...commandInput, waitMs: milliseconds.default(50_000).describe('Return after this') },
  routeBy: 'tabId',
  output: stateOutput.extend({
    stdout: z.string(),
    stderr: z.string().describe('Empty in a VS Code terminal, which cannot tell it from `stdout`'),
    combinedOutput: z.string().describe('Both, in the order of arrival. The paging fields are about this'),
    totalBytes: z.number(),
    ...lineOutput,
  }),
  errors: { NOT_FOUND: 'No such tabId or cwdPath.' },
  examples: [
    { input: { command: 'echo hello' }, shows: 'hello\n[status=completed exitCode=0' },
    { input: { command: 'printf "Name? "; read name; echo "Hello, $name"' }, shows: 'waitingForInput=true' },
    { input: { command: 'ls', cwdPath: 'missing' }, fails: 'NOT_FOUND' },
  ],
  uses: { tabs: Tabs },
  async run(input, { tabs }, call) {
    const execution = await tabs.start(orderOf(input), input, call.access);
    await waitOn(execution, input, call);
    // The caller has gone without the id, so nobody could stop the command later.
    if (call.signal.aborted) await execution.cancel();
    const { output, resumeAt } = execution;
    const { text, ...paging } = bothEndsOf(output.lines, 0, call.budget, resumeAt);
    return {
      ...stateOf(execution),
      ...streamsOf(execution, call.budget),
      combinedOutput: text,
      totalBytes: output.totalBytes,
      ...paging,
    };
  },
  text(result) {
    const { combinedOutput, executionId, tabId, cwd, shell, mode, truncated, totalBytes } = result;
    const paging = { ...(truncated && { totalBytes }), ...pagingOf(result) };
    return withState(combinedOutput, result, { executionId, tabId, cwd, shell, mode, ...paging });
  },
});
