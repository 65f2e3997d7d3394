import { vi } from 'vitest';
import { waitFor } from '../../../src/scripts/harness/programs';
import { Ripgrep } from '../../../src/workspace/walk';
import { isRunning } from '../../../src/workspace/processes';
import { expect, test } from '../../support/gateway';

/** Each line keeps PCRE2 busy, but not for so long that it gives up. */
const slow = { query: '^(?=a)(\\w+\\s?)*$', isRegex: true };

async function startSlowSearch(sandbox, tool, input) {
  await sandbox.files.write('slow.txt', `${'a'.repeat(19)}!\n`.repeat(200_000));
  const { kernel, url } = await sandbox.startKernel();
  const gateway = await sandbox.connect(url);
  const cancel = new AbortController();
  const result = gateway.mcp.callTool({ name: tool, arguments: input }, undefined, { signal: cancel.signal });
  const { pid } = await waitFor('ripgrep to start', () => [...kernel.get(Ripgrep).running][0]);
  return { gateway, cancel, result, pid };
}

test.for([
  ['search_text', slow],
  ['replace_text', { ...slow, replacement: '' }],
])('other calls are answered during a slow %s, and cancelling it ends ripgrep', async ([tool, input], { sandbox }) => {
  const { gateway, cancel, result, pid } = await startSlowSearch(sandbox, tool, input);
  expect(await gateway.call('list_workspaces')).toContain('demo');
  expect(isRunning(pid)).toBe(true);
  cancel.abort();
  await expect(result).rejects.toThrow();
  await waitFor('ripgrep to end', () => !isRunning(pid));
});

test('a search ends at its time limit', async ({ sandbox, onTestFinished }) => {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const { result, pid } = await startSlowSearch(sandbox, 'search_text', slow);
  const [timeIsUp] = timers.mock.calls.find(([, delay]) => delay === 45_000);
  timeIsUp();
  expect((await result).content[0].text).toMatch(/^TIMEOUT: .*45 s/);
  expect(isRunning(pid)).toBe(false);
});
