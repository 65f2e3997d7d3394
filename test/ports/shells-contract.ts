import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';

/** A killed process stays listed until its parent, or init, collects it. */
export function isAlive(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).includes('Z');
  } catch {
    return false;
  }
}

/** On a busy machine a terminal can take long to open. */
export const PATIENT = { shellIntegrationWaitMs: 60_000, waitMs: 120_000 };

export const pidsIn = (text) => Array.from(text.matchAll(/pid (\d+)/g), (match) => Number(match[1]));

/** What every host must do with a POSIX shell. `host` has `gateway` and `files` by the time that the tests run. */
export function shellsContract(host, { mode, shell }) {
  const run = (command, more = {}) => host.gateway.json('terminal_execute', { command, ...PATIENT, ...more });
  const call = (name, input) => host.gateway.json(name, input);
  const start = async (command, waitFor, more = {}) => {
    const { executionId } = await call('start_terminal_execution', { command, ...more });
    return call('get_terminal_execution_output', { executionId, waitFor });
  };

  afterEach(async () => {
    // Later tests expect a free default tab.
    for (const { tabId, isDefault, status } of (await call('list_terminal_tabs')).tabs)
      if (!isDefault || status !== 'idle') await call('close_terminal_tab', { tabId });
  });

  test('the first command of a new tab has its true exit code, and so has the next', async () => {
    expect(await run("sh -c 'exit 7'")).toMatchObject({
      status: 'failed',
      exitCode: 7,
      combinedOutput: '',
      mode,
      shell,
    });
    expect(await run('true')).toMatchObject({ status: 'completed', exitCode: 0, combinedOutput: '' });
  });

  test('a command of several lines gives one result, after its last line', async () => {
    const result = await run('# a comment\ncat <<EOF\nalpha\nEOF\nsleep 1\n(echo omega; exit 3)');
    expect(result).toMatchObject({ combinedOutput: 'alpha\nomega\n', exitCode: 3 });
  });

  test.each([
    ['an exclamation mark', 'echo "go!now"', 'go!now\n'],
    ['a tab', 'cat <<EOF\na\tb\nEOF', 'a\tb\n'],
    ['only a comment', '# nothing', ''],
    ['quotes and backslashes', String.raw`printf '%s\n' "it's" 'a\b' '100%'`, "it's\na\\b\n100%\n"],
    ['other scripts', 'echo 你好 😀 é', '你好 😀 é\n'],
    ['no line end', 'printf abc', 'abc'],
    ['a long heredoc', `cat <<EOF | wc -c | tr -d ' '\n${`${'x'.repeat(49)}\n`.repeat(100)}EOF`, '5000\n'],
    ['300 KB of text', `cat <<EOF | wc -c | tr -d ' '\n${`${'x'.repeat(99)}\n`.repeat(3000)}EOF`, '300000\n'],
    ['colours and a progress bar', String.raw`printf '\033[31m10%%\r55%%\r100%%\033[0m\ndone\n'`, '100%\ndone\n'],
    ['a long line', "head -c 1000 /dev/zero | tr '\\0' x", 'x'.repeat(1000)],
    ['the streams by name', 'echo named > /dev/stderr', 'named\n'],
    ['a trap of its own', "trap 'echo bye' EXIT; echo hi", 'hi\nbye\n'],
  ])('a command with %s runs as it would in a script', async (_name, command, combinedOutput) => {
    expect(await run(command)).toMatchObject({ combinedOutput, exitCode: 0 });
  });

  test.each(['echo "open', 'echo a && (', 'if true; then'])(
    'the unfinished %s fails, and the tab goes on',
    async (command) => {
      const { tabId, status } = await run(command);
      expect(status).toBe('failed');
      expect(await run('echo next')).toMatchObject({ tabId, combinedOutput: 'next\n' });
    },
  );

  test('exit and set -e end the command, with its output and its folder, and not the tab', async () => {
    await host.files.write('kept/');
    const first = await run('cd kept; echo oops; exit 4', { cwdPath: '.' });
    expect(first).toMatchObject({ combinedOutput: 'oops\n', exitCode: 4, cwd: host.files.path('kept') });
    expect(await run('set -e\nfalse\necho unreached')).toMatchObject({ combinedOutput: '', exitCode: 1 });
    expect(await run('false; echo reached')).toMatchObject({ combinedOutput: 'reached\n', tabId: first.tabId });
  });

  test('a tab keeps its folder from command to command, and from mode to mode', async () => {
    await host.files.write("it's a folder/inner/");
    const { tabId } = await call('new_terminal_tab');
    const [outer, inner] = [host.files.path("it's a folder"), host.files.path("it's a folder/inner")];
    expect(await run('pwd', { tabId, cwdPath: "it's a folder" })).toMatchObject({ stdout: `${outer}\n`, cwd: outer });
    expect(await run('cd inner', { tabId })).toMatchObject({ cwd: inner });
    expect(await run('pwd; cd ..', { tabId, mode: 'compatibility' })).toMatchObject({
      stdout: `${inner}\n`,
      cwd: outer,
    });
    expect(await run('pwd', { tabId })).toMatchObject({ stdout: `${outer}\n`, mode });
  });

  test('a running command is in the folder that it moved to, and so is one that runs beside it', async () => {
    await host.files.write('served/');
    await run('true', { cwdPath: '.' });
    const cwd = host.files.path('served');
    expect(await start('echo up; sleep 600', 'up', { cwdPath: 'served' })).toMatchObject({ status: 'running', cwd });
    expect(await run('pwd')).toMatchObject({ stdout: `${cwd}\n` });
  });

  test('the text to wait for is found in any case', async () => {
    expect(await start('echo Listening on Port 1; sleep 600', 'listening ON port')).toMatchObject({ matched: true });
  });

  test('no pager waits for a key', async () => {
    const cwdPath = `history-${shell}`;
    await host.files.write(`${cwdPath}/`);
    const commit = (index) => `commit refs/heads/main\ncommitter T <t@example.com> ${index + 1} +0000\ndata 1\nx\n`;
    const git = (args, input) => execFileSync('git', args, { cwd: host.files.path(cwdPath), input });
    git(['init', '-qb', 'main']);
    git(['fast-import', '--quiet'], Array.from({ length: 200 }, (_, index) => commit(index)).join('\n'));
    const { exitCode, combinedOutput } = await run('git log', { cwdPath });
    expect([exitCode, combinedOutput.match(/^commit /gm).length]).toEqual([0, 200]);
  });

  test('a prompt comes back as running and is answered, and no other command is typed into it', async () => {
    const asked = await run(`sh -c 'printf "Name? "; read name; echo "Hello, $name"'`, { waitMs: 600_000 });
    expect(asked).toMatchObject({ status: 'running', waitingForInput: true, combinedOutput: 'Name? ' });
    const other = await run('echo other');
    expect(other.combinedOutput).toBe('other\n');
    expect(other.tabId).not.toBe(asked.tabId);
    const answered = await call('send_terminal_input', { executionId: asked.executionId, text: 'Kim' });
    expect(answered).toMatchObject({ status: 'completed', combinedOutput: expect.stringMatching(/Hello, Kim\n$/) });
  });

  test('each answer returns at the next prompt of a program that watches its input', async () => {
    const ask = `const rl = require('readline').createInterface(process.stdin, process.stdout);
      rl.question('First: ', (a) => rl.question('Second: ', (b) => { console.log(a + b); rl.close(); process.exit(); }));`;
    await host.files.write('ask.cjs', ask);
    const { executionId } = await run(`'${process.execPath}' ask.cjs`, { cwdPath: '.', waitMs: 600_000 });
    const answer = (text) => call('send_terminal_input', { executionId, text, waitMs: 600_000 });
    expect(await answer('a')).toMatchObject({
      waitingForInput: true,
      combinedOutput: expect.stringMatching(/\nSecond: $/),
    });
    expect(await answer('b')).toMatchObject({ exitCode: 0, combinedOutput: expect.stringMatching(/ab\n$/) });
  });

  test.runIf(process.platform === 'linux')('a silent reader is noticed, and a pause after a colon is not', async () => {
    const { executionId, waitingForInput } = await run('wc -l', { waitMs: 600_000 });
    expect(waitingForInput).toBe(true);
    const ended = await call('send_terminal_input', { executionId, text: 'a\nb\n\x04' });
    expect(ended).toMatchObject({ exitCode: 0, combinedOutput: expect.stringMatching(/2\n$/) });
    expect(await run('printf "Building: "; sleep 2; echo ok')).toMatchObject({ combinedOutput: 'Building: ok\n' });
  });

  test('input that a command does not read is never run', async () => {
    const { executionId } = await start('echo up; until [ -e go ]; do sleep 0.1; done; rm go', 'up', { cwdPath: '.' });
    await call('send_terminal_input', { executionId, text: 'touch leaked', waitMs: 500 });
    await host.files.write('go', '');
    await call('get_terminal_execution_output', { executionId, waitMs: 60_000 });
    expect(await run('ls leaked')).toMatchObject({ status: 'failed' });
  });

  const STUBBORN = `sh -c 'trap "" INT TERM HUP; sleep 600 & echo "pid $! pid $$ up"; wait'`;

  test('cancelling ends children that ignore signals, and runs no later statement', async () => {
    const { executionId, combinedOutput, tabId } = await start(`${STUBBORN}; touch later`, ' up', { cwdPath: '.' });
    expect(pidsIn(combinedOutput).map(isAlive)).toEqual([true, true]);
    expect(await call('cancel_terminal_execution', { executionId })).toMatchObject({ status: 'cancelled' });
    await expect.poll(() => pidsIn(combinedOutput).filter(isAlive)).toEqual([]);
    expect(await run('ls later')).toMatchObject({ status: 'failed', tabId });
  });

  test('a timeout ends the command and its children', async () => {
    const result = await run(STUBBORN, { timeoutMs: 2000 });
    expect(result).toMatchObject({ status: 'failed', timedOut: true });
    await expect.poll(() => pidsIn(result.combinedOutput).map(isAlive)).toEqual([false, false]);
  });

  test('a background process outlives its command and the cancelling of another, but not its tab', async () => {
    const { tabId } = await call('new_terminal_tab');
    const [pid] = pidsIn((await run('sleep 600 & echo "pid $!"; sleep 1.1', { tabId })).combinedOutput);
    const { executionId } = await start('echo up; sleep 600', 'up', { tabId });
    await call('cancel_terminal_execution', { executionId });
    expect(isAlive(pid)).toBe(true);
    const running = await start(STUBBORN, ' up', { tabId });
    await call('close_terminal_tab', { tabId });
    await expect.poll(() => [pid, ...pidsIn(running.combinedOutput)].filter(isAlive)).toEqual([]);
    expect(await call('get_terminal_execution', { executionId: running.executionId })).toMatchObject({
      status: 'cancelled',
    });
  });

  test('a command that outlasts the wait runs once, and a later call gets its exit code', async () => {
    const command = 'echo line >> once.txt; until [ -e release ]; do sleep 0.1; done; rm release; (exit 5)';
    const { executionId, exitCode } = await run(command, { waitMs: 300, cwdPath: '.' });
    expect(exitCode).toBe(null);
    await host.files.write('release', '');
    expect(await call('get_terminal_execution_output', { executionId, waitMs: 60_000 })).toMatchObject({ exitCode: 5 });
    expect(readFileSync(host.files.path('once.txt'), 'utf8')).toBe('line\n');
    await run('rm once.txt');
  });

  test('output is there to be read while the command keeps printing', async () => {
    const { status, matched } = await start('while :; do echo tick; sleep 0.01; done', 'tick\ntick\ntick');
    expect({ status, matched }).toEqual({ status: 'running', matched: true });
  });
}

/** Apart, since a real terminal takes seconds over these. */
export function floodContract(host) {
  test('20 MB in one line gives both ends, the size and the exit code', async () => {
    const command = "printf start; head -c 20000000 /dev/zero | tr '\\0' x; printf end";
    const text = await host.gateway.call('terminal_execute', { command, waitMs: 150_000, timeoutMs: 0 });
    expect(text).toMatch(
      /^startx+\n\[… \d+ lines left out …\]\nx+end\n\[status=completed exitCode=0 .*totalBytes=20000008 /,
    );
  });

  test('500,000 lines give both ends, and the rest by offset', async () => {
    const text = await host.gateway.call('terminal_execute', { command: 'seq 500000', waitMs: 150_000, timeoutMs: 0 });
    const [, before, left, after] = /^1\n[^[]*\n(\d+)\n\[… (\d+) lines left out …\]\n(\d+)\n/.exec(text).map(Number);
    expect(after - before - 1).toBe(left);
    expect(text).toMatch(
      new RegExp(`\n500000\n.status=completed exitCode=0 .*totalLines=500000 truncated=true nextOffset=${before + 1}`),
    );
    const executionId = /executionId=(\S+)/.exec(text)[1];
    const page = await host.gateway.call('get_terminal_execution_output', { executionId, offset: 250_000, limit: 2 });
    expect(page).toMatch(/^250000\n250001\n\[.*nextOffset=250002\]$/);
  });
}
