import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { userToken } from '../../src/server/access/token';
import { expect, test } from '../support/gateway';

const NOBODY = 65534;

/** Starting a process as another user takes root, or sudo with no password. */
async function fetchAsNobody(url, headers = {}) {
  const script = `process.setuid(${NOBODY});
    fetch(process.argv[1], { headers: JSON.parse(process.argv[2]) }).then(async (r) => console.log(r.status, await r.text()))`;
  const command = [
    ...(process.getuid() === 0 ? [] : ['sudo', '-n']),
    process.execPath,
    '-e',
    script,
    url,
    JSON.stringify(headers),
  ];
  return (await promisify(execFile)(command[0], command.slice(1))).stdout;
}

test('another OS user is refused, unless they are given the token', async ({ gateway, sandbox }) => {
  const url = new URL('/api/tools', gateway.url).href;
  expect(await fetchAsNobody(url)).toMatch(/^403 .*OS user/);
  expect(await fetchAsNobody(url, { Authorization: `Bearer ${await userToken(sandbox.stateFolder)}` })).toMatch(
    /^200 /,
  );
});
