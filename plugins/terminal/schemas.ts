import { path, withFooter, z, type Budget } from '../../src/sdk';
import { STATUSES, type Execution, type Order } from './execution';
import { bothEndsOf } from './output/excerpt';

/** The longest delay that a timer takes. */
const MAX_MS = 2 ** 31 - 1;
const MAX_COMMAND_LENGTH = 4_000_000;

export const milliseconds = z.number().int().min(0).max(MAX_MS);
export const tabId = z.string().describe('The tab');
export const executionId = z.string().describe('The execution');
export const cwdPath = path('Folder to move to', { mustExist: true }).optional();

/** The arguments that say what to run, and where. */
export const commandInput = {
  command: z
    .string()
    .max(MAX_COMMAND_LENGTH)
    .refine((text) => text.trim() !== '' && !text.includes('\0'), 'Give a command, with no NUL character in it')
    .describe('Shell code; may be several lines'),
  tabId: z.string().optional().describe('Default: a free tab'),
  cwdPath,
  timeoutMs: milliseconds.default(120_000).describe('Kill after this; 0: never'),
  mode: z.enum(['auto', 'compatibility']).default('auto').describe('compatibility: no TTY; REPLs need -i'),
  shellIntegrationWaitMs: milliseconds.max(60_000).default(30_000).describe('Wait for a new terminal'),
};

export function orderOf(input: z.output<z.ZodObject<typeof commandInput>>): Order {
  const { command, timeoutMs, mode, shellIntegrationWaitMs } = input;
  return { command, timeoutMs, terminalWaitMs: mode === 'auto' ? shellIntegrationWaitMs : undefined };
}

export const status = z
  .enum(STATUSES)
  .describe('`failed`: it ended with a code other than 0, timed out, or could not start');

/** How an execution stands. Every result about one has these fields. */
export const stateOutput = z.object({
  executionId: z.string(),
  status,
  exitCode: z.number().nullable().describe('Null until the end, and if it could not be learnt'),
  timedOut: z.boolean(),
  waitingForInput: z.boolean().describe('Whether a wait found it stopped at a prompt, where it still is'),
  error: z.string().nullable().describe('Why it could not start'),
  tabId: z.string(),
  cwd: z.string().describe('Where the shell is, as an absolute path'),
  mode: z.enum(['vscode-terminal', 'compatibility']).nullable().describe('Null until it starts'),
  shell: z.string().nullable().describe('Such as `bash`. Null until it starts'),
});
type State = z.output<typeof stateOutput>;

export function stateOf(execution: Execution): State {
  const { id, status, exitCode, timedOut, activity, error = null, tab, cwd, running } = execution;
  const [waitingForInput, mode, shell] = [activity.atPrompt === true, running?.mode ?? null, running?.shell ?? null];
  return { executionId: id, status, exitCode, timedOut, waitingForInput, error, tabId: tab.id, cwd, mode, shell };
}

/** Closes a text with how its execution stands, and further fields. */
export function withState(body: string, state: State, more: Parameters<typeof withFooter>[1] = {}): string {
  const { status, exitCode, timedOut, waitingForInput, error } = state;
  return withFooter(error ?? body, {
    status,
    exitCode: exitCode ?? (status === 'completed' ? 'unknown' : null),
    timedOut: timedOut || null,
    waitingForInput: waitingForInput || null,
    ...more,
  });
}

/** The paging fields that are worth their tokens. */
export function pagingOf(result: {
  truncated: boolean;
  totalLines: number;
  nextOffset: number | null;
}): Parameters<typeof withFooter>[1] {
  const { truncated, totalLines, nextOffset } = result;
  return { ...(truncated && { totalLines, truncated }), nextOffset };
}

/** The start and end of each stream. */
export function streamsOf({ streams }: Execution, budget: Budget): { stdout: string; stderr: string } {
  // The text form shows only the combined output.
  if (budget.format === 'text') return { stdout: '', stderr: '' };
  return {
    stdout: bothEndsOf(streams.stdout.lines, 0, budget, null).text,
    stderr: bothEndsOf(streams.stderr.lines, 0, budget, null).text,
  };
}
