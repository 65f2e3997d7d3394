import { serve } from '../../src/scripts/harness/serve';
import { Records } from '../../src/server/windows/records';
import { expect } from '../support/gateway';
import { namedFolder, test } from '../support/windows';

test('through 20 kills of the holder under load, no call is answered by the wrong window', async ({
  sandbox,
  port,
}) => {
  const alive = new Map();
  let started = 0;
  const start = async () => {
    const name = `w${started++}`;
    const served = await serve(sandbox.stateFolder, ['--port', String(port), (await namedFolder(sandbox, name)).root]);
    sandbox.defer(() => served.stop('SIGKILL'));
    alive.set(name, served);
    return served;
  };
  const records = new Records(sandbox.stateFolder);
  const holder = async () => {
    const holding = (await records.list()).filter(({ facts }) => facts.holdsPort);
    return [...alive].find(([, served]) => holding.some(({ pid }) => pid === served.pid))?.[0];
  };
  const client = await sandbox.connect((await start()).mcpUrl);
  await start();
  const read = async (workspaceId) =>
    (await client.attempt('read_text_file', { workspaceId, path: 'who.txt' }).catch(() => undefined))?.text ??
    'cut off';

  for (let kill = 0; kill < 20; kill++) {
    await start();
    await expect.poll(holder).toBeDefined();
    const doomed = await holder();
    const answers = [];
    let loading = true;
    const loads = [...alive.keys()].map(async (name) => {
      while (loading) answers.push([name, await read(name)]);
    });
    try {
      await expect.poll(() => answers.length).toBeGreaterThan(6);
      await alive.get(doomed).stop('SIGKILL');
      alive.delete(doomed);
      for (const name of alive.keys()) await expect.poll(() => read(name)).toContain(`1: ${name}`);
      await expect.poll(() => read(doomed)).toMatch(/^NOT_FOUND/);
    } finally {
      loading = false;
      await Promise.all(loads);
    }
    const isRight = ([name, text]) =>
      text === 'cut off' || text.split('\n')[0] === `1: ${name}` || (name === doomed && /^[A-Z_]+: /.test(text));
    expect(answers.filter((answer) => !isRight(answer))).toEqual([]);
  }
  await start();
  expect(await records.list()).toHaveLength(3);
});
