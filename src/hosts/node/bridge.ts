// The stdio bridge as one file that needs no packages, for those who have only the extension: node bridge.cjs [--port N]
import { existsSync } from 'node:fs';
import nodePath from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { messageOf } from '../../ports/errors';
import { DEFAULT_SETTINGS } from '../../ports/settings';
import { runBridge } from '../../server/bridge/bridge';
import { Records } from '../../server/windows/records';
import { prepareStateFolder } from './state-folder';

async function main(): Promise<void> {
  const { port = String(DEFAULT_SETTINGS.port) } = parseArgs({ options: { port: { type: 'string' } } }).values;
  if (!/^\d+$/.test(port)) throw new Error(`${port} is not a port. Pass --port a number.`);
  // A client starts it without the editor's environment, so an installed copy goes by where it lies.
  const here = nodePath.dirname(fileURLToPath(import.meta.url));
  const isInstalled = existsSync(new Records(here).folder);
  await runBridge(isInstalled ? here : await prepareStateFolder(), Number(port));
}

process.stdout.on('error', () => undefined);
process.stderr.on('error', () => undefined);

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
