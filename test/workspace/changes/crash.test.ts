import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, link, readdir, symlink } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createHeadlessKernel } from '../../../src/hosts/node/headless';
import { Sandbox } from '../../../src/scripts/harness/sandbox';
import { CLI } from '../../../src/scripts/harness/serve';
import { snapshot } from '../../support/snapshot';

const patch = `*** Begin Patch
*** Update File: a.txt
-alpha
+ALPHA and more
*** Add File: new/deep/b.txt
+beta
*** Update File: linked.txt
-a file with two names
+ONE FILE
*** Delete File: old.txt
*** Update File: run.sh
*** Move to: bin/run.sh
-echo one
+echo two
*** End Patch`;

const CHANGES = {
  'a patch': { kills: 40, tool: 'apply_patch', input: { patch } },
  'a patch on another volume': { kills: 20, tool: 'apply_patch', input: { patch }, otherVolume: true },
  'a copy over a folder on another volume': {
    kills: 26,
    tool: 'copy_entry',
    input: { fromPath: 'one', toPath: 'two', overwrite: true },
    otherVolume: true,
  },
  'a move over a folder': { kills: 7, tool: 'move_entry', input: { fromPath: 'one', toPath: 'two', overwrite: true } },
  'a permanent delete': { kills: 7, tool: 'delete_entry', input: { path: 'one', permanent: true } },
};

async function inWorkspace(work) {
  const sandbox = await Sandbox.create();
  const { files } = sandbox;
  await files.writeAll({ 'a.txt': 'alpha\n', 'old.txt': 'old\n', 'run.sh': 'echo one\n' });
  await files.writeAll({ 'linked.txt': 'a file with two names\n', 'one/x': 'x1', 'one/sub/y': 'y1', 'one/z': 'z1' });
  await files.writeAll({ 'two/x': 'x2', 'two/sub/w': 'w2', 'two/empty/': '' });
  await chmod(files.path('run.sh'), 0o755);
  await link(files.path('linked.txt'), files.path('twin.txt'));
  await symlink('x', files.path('two/link'));
  try {
    return await work(sandbox, snapshot(files.root));
  } finally {
    await sandbox.dispose();
  }
}

async function run(sandbox, { tool, input, otherVolume }, killAt = '') {
  const env = { ...process.env, WORKSPACE_GATEWAY_HOME: sandbox.stateFolder, KILL_AT: killAt };
  const args = ['--require', './test/support/kill-at.cjs', CLI, 'call', '--dir', sandbox.files.root];
  const child = spawn(process.execPath, [...args, tool, JSON.stringify(input)], {
    env: { ...env, OTHER_VOLUME: otherVolume ? '1' : '' },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [printed, [, signal]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  return { killed: signal === 'SIGKILL', points: Number(/points=(\d+)/.exec(printed)?.[1]) };
}

async function restart(sandbox) {
  const kernel = await createHeadlessKernel({ folders: [sandbox.files.root], stateFolder: sandbox.stateFolder });
  await kernel.dispose();
}

/** Kills the patch when its last step is done, just before it would have been committed. */
async function afterLateKill(work) {
  const { points } = await inWorkspace((sandbox) => run(sandbox, CHANGES['a patch']));
  await inWorkspace(async (sandbox, before) => {
    await run(sandbox, CHANGES['a patch'], points - 1);
    expect(await sandbox.files.read('bin/run.sh')).toBe('echo two\n');
    await work(sandbox, before);
  });
}

describe('a gateway that is killed', { concurrent: true, timeout: 300_000 }, () => {
  test.for(Object.entries(CHANGES))('during %s leaves it whole or absent', async ([, change], { expect }) => {
    const { points, after } = await inWorkspace(async (sandbox, before) => {
      const { points } = await run(sandbox, change);
      expect(snapshot(sandbox.files.root)).not.toEqual(before);
      return { points, after: snapshot(sandbox.files.root) };
    });
    const all = Array.from({ length: points }, (_, index) => index + 1);
    const count = process.env.EVERY_POINT ? points : change.kills;
    const [chosen] = fc.sample(fc.shuffledSubarray(all, { minLength: count, maxLength: count }), 1);
    for (const killAt of chosen) {
      await inWorkspace(async (sandbox, before) => {
        expect((await run(sandbox, change, killAt)).killed, `killed at ${killAt}`).toBe(true);
        await restart(sandbox);
        expect([before, after], `killed at ${killAt}`).toContainEqual(snapshot(sandbox.files.root));
        expect(await readdir(`${sandbox.stateFolder}/journal/v1/pending`).catch(() => [])).toEqual([]);
      });
    }
  });

  test('does not undo what the user has written since', () =>
    afterLateKill(async (sandbox, before) => {
      const { files } = sandbox;
      await files.writeAll({ 'a.txt': 'mine\n', 'new/deep/b.txt': 'mine\n', 'old.txt': 'mine\n' });
      await restart(sandbox);
      const mine = '644 mine\n';
      const folders = { new: '755 folder', 'new/deep': '755 folder' };
      const written = { 'a.txt': mine, 'new/deep/b.txt': mine, 'old.txt': mine };
      expect(snapshot(files.root)).toEqual({ ...before, ...folders, ...written });
      expect(Object.values(snapshot(`${sandbox.stateFolder}/journal/v1/kept`))).toContain('644 old\n');
    }));

  test('is cleaned up after by a running one, before that edits the same file', () =>
    inWorkspace(async (sandbox, before) => {
      const gateway = await sandbox.start();
      await gateway.call('list_changes');
      await run(sandbox, CHANGES['a patch'], 20);
      expect(await sandbox.files.read('a.txt')).toBe('ALPHA and more\n');
      await gateway.call('apply_text_edits', { path: 'a.txt', edits: [{ oldText: 'alpha', newText: 'omega' }] });
      expect(snapshot(sandbox.files.root)).toEqual({ ...before, 'a.txt': '644 omega\n' });
    }));

  test('while it recovers is recovered by the next', () =>
    afterLateKill(async (sandbox, before) => {
      for (let killAt = 4; (await run(sandbox, { tool: 'list_changes', input: {} }, killAt)).killed;) killAt += 2;
      expect(snapshot(sandbox.files.root)).toEqual(before);
    }));
});
