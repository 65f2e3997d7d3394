import { rm } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findProgram, temporaryFolder, waitFor } from '../../src/scripts/harness/programs';
import { floodContract, isAlive, PATIENT, pidsIn, shellsContract } from '../ports/shells-contract';
import { useWindow } from '../support/editor';

const BASHRC = `sleep 0.5
PROMPT_COMMAND="echo from the profile"
HISTCONTROL=ignoreboth
export GIT_PAGER=less
alias ls="ls -F"
`;

// A new one, in which VS Code has never prepared zsh.
const TMPDIR = await temporaryFolder();
afterAll(() => rm(TMPDIR, { recursive: true, force: true }));

const shared = useWindow({
  env: { TMPDIR },
  home: {
    '.bashrc': BASHRC,
    '.zshrc': '',
    '.config/fish/config.fish': '',
    '.local/share/fish/generated_completions/': '',
  },
  files: { 'sub/': '' },
});
const run = (command, more = {}) => shared.gateway.json('terminal_execute', { command, ...PATIENT, ...more });
const newTab = async (title) => (await shared.gateway.json('new_terminal_tab', { title })).tabId;
const typeAsUser = (title, text) =>
  shared.window.evaluate(
    (vscode, sent) => vscode.window.terminals.find(({ name }) => name === sent.title).sendText(sent.text, false),
    { title, text },
  );
const screen = () =>
  shared.window.page
    .locator('.terminal-wrapper.active .xterm-rows')
    .innerText()
    .then((text) => text.replaceAll('\u00a0', ' '));

async function closeTabs() {
  for (const { tabId } of (await shared.gateway.json('list_terminal_tabs')).tabs)
    await shared.gateway.call('close_terminal_tab', { tabId });
}

function useShell(name) {
  beforeAll(async () => {
    await closeTabs();
    const path = findProgram(name.toUpperCase(), name);
    const system = process.platform === 'darwin' ? 'osx' : 'linux';
    await shared.window.configure(`terminal.integrated.profiles.${system}`, { chosen: { path } });
    await shared.window.configure(`terminal.integrated.defaultProfile.${system}`, 'chosen');
    await waitFor('the new profile', async () => (await shared.window.evaluate((vscode) => vscode.env.shell)) === path);
  });
}

describe.each(['bash', 'zsh'])('%s', (shell) => {
  useShell(shell);
  shellsContract(shared, { mode: 'vscode-terminal', shell });

  test('variables and functions last, and less does not wait', async () => {
    await run('export KEPT=one\ngreet() { echo "hi $1"; }');
    await run('set -eu; export ALSO=two');
    expect(await run('greet $KEPT; greet $ALSO')).toMatchObject({ combinedOutput: 'hi one\nhi two\n' });
    expect(await run('seq 500 | less')).toMatchObject({ exitCode: 0, totalLines: 500 });
  });

  test('the user sees each command and its output, and text that they left half typed does no harm', async () => {
    const tabId = await newTab('Seen');
    await run('echo short', { tabId });
    // A line that is typed ahead of the prompt is also echoed by the system, and that copy stays on the screen.
    await expect.poll(screen).toMatch(/echo short\s+short\s[^]*[$#%]\s*$/);
    await run('for word in one two; do\n  echo "$word!"\ndone', { tabId });
    await typeAsUser('Seen', 'half typed');
    await expect
      .poll(screen)
      .toMatch(
        /echo short\s+short\s[^]*\$ for word in one two; do\s+echo "\$word!"\s+done\s+one!\s+two![^]*half typed/,
      );
    expect(await screen()).not.toContain('WG_RUN');
    expect(await run('echo after; false', { tabId })).toMatchObject({ combinedOutput: 'after\n', exitCode: 1 });
  });
});

describe('a terminal', () => {
  useShell('bash');
  floodContract(shared);

  test('goes on reporting after the profile is loaded again', async () => {
    await run('source ~/.bashrc');
    expect(await run('ls -d /; false')).toMatchObject({ combinedOutput: '//\n', exitCode: 1 });
  });

  test('holds a command back while the user runs one of their own', async () => {
    const tabId = await newTab('Shared');
    await run('true', { tabId });
    await typeAsUser('Shared', 'read answer\n');
    const status = async () =>
      (await shared.gateway.json('list_terminal_tabs')).tabs.find((tab) => tab.tabId === tabId).status;
    await expect.poll(status).toBe('running');
    const { executionId, status: waiting } = await run('echo "got $answer"', { tabId, waitMs: 300 });
    expect(waiting).toBe('queued');
    await typeAsUser('Shared', 'mine\n');
    const result = await shared.gateway.json('get_terminal_execution_output', { executionId, waitMs: 60_000 });
    expect(result.combinedOutput).toBe('got mine\n');
  });

  test('that the user closes cancels its command, and is opened again in the same folder', async () => {
    const tabId = await newTab('Closed');
    await run('cd sub', { tabId });
    const asked = await run(`nohup sleep 600 >/dev/null 2>&1 & printf "pid $!? "; read`, { tabId });
    await shared.window.command('workbench.action.terminal.kill');
    const { executionId } = asked;
    expect(await shared.gateway.json('get_terminal_execution_output', { executionId, waitMs: 60_000 })).toMatchObject({
      status: 'cancelled',
      exitCode: null,
    });
    await expect.poll(() => pidsIn(asked.combinedOutput).map(isAlive)).toEqual([false]);
    expect(await run('pwd', { tabId })).toMatchObject({
      stdout: `${shared.files.path('sub')}\n`,
      mode: 'vscode-terminal',
    });
  });

  test('whose shell exits gives its code', async () => {
    await shared.files.write('leave.sh', 'echo leaving\nexit 4\n');
    const result = await run('. ./leave.sh', { cwdPath: '.' });
    expect(result).toMatchObject({
      status: 'failed',
      exitCode: 4,
      combinedOutput: expect.stringContaining('leaving\n'),
    });
    expect(await run('echo back')).toMatchObject({ combinedOutput: 'back\n', mode: 'vscode-terminal' });
  });
});

describe.each(['auto', 'compatibility'])('fish, in %s mode', (mode) => {
  useShell('fish');

  test('runs commands by its own rules', async () => {
    const shell = 'fish';
    expect(await run('echo hi', { mode })).toMatchObject({ combinedOutput: 'hi\n', exitCode: 0, shell });
    const loop = "for word in a 'b\\'s'\n  echo $word\nend\ncd sub\nsh -c 'exit 3'";
    expect(await run(loop, { mode })).toMatchObject({
      combinedOutput: "a\nb's\n",
      exitCode: 3,
      cwd: shared.files.path('sub'),
    });
    expect(await run('echo "open', { mode })).toMatchObject({ status: 'failed' });
    expect(await run('printf abc', { mode })).toMatchObject({ combinedOutput: 'abc', exitCode: 0 });
  });
});

describe('when things go wrong', () => {
  useShell('bash');

  test('without shell integration a command runs once as a child process, and later ones open no terminal', async () => {
    await shared.window.configure('terminal.integrated.shellIntegration.enabled', false);
    const result = await run('echo oops; echo x >> count.txt; exit 2');
    expect(result).toMatchObject({ combinedOutput: 'oops\n', exitCode: 2, mode: 'compatibility', shell: 'bash' });
    const terminals = () => shared.window.evaluate((vscode) => vscode.window.terminals.length);
    await expect.poll(terminals).toBe(0);
    expect(await run('cat count.txt')).toMatchObject({ combinedOutput: 'x\n', mode: 'compatibility' });
    expect(await terminals()).toBe(0);
    await shared.window.configure('terminal.integrated.shellIntegration.enabled', undefined);
  });

  test('commands end when the extension host is killed', async () => {
    const command = `nohup sleep 600 >/dev/null 2>&1 & printf "pid $!? "; read`;
    const results = [await run(command), await run(command, { mode: 'compatibility' })];
    expect(results.map(({ mode }) => mode)).toEqual(['vscode-terminal', 'compatibility']);
    await shared.window.kill();
    await expect.poll(() => results.flatMap(({ stdout }) => pidsIn(stdout)).map(isAlive)).toEqual([false, false]);
  });
});
