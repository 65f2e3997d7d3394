import { afterAll, beforeAll, vi } from 'vitest';
import { Sandbox } from '../../../src/scripts/harness/sandbox';
import { floodContract, shellsContract } from '../../ports/shells-contract';

const host = {};
beforeAll(async () => {
  vi.stubEnv('SHELL', '/bin/sh');
  const sandbox = (host.sandbox = await Sandbox.create());
  Object.assign(host, { files: sandbox.files, gateway: await sandbox.start() });
});
afterAll(() => host.sandbox.dispose());

shellsContract(host, { mode: 'compatibility', shell: 'sh' });
floodContract(host);
