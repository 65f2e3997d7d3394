import type { Command } from 'commander';
import { GatewayError } from '../../../ports/errors';
import { DEFAULT_SETTINGS } from '../../../ports/settings';
import { kernelFor, portNumber, withGatewayFlags, type GatewayFlags } from '../flags';
import { stopOnSignal } from '../shutdown';
import { prepareStateFolder } from '../state-folder';

interface StdioFlags extends GatewayFlags {
  readonly port: number;
}

export default function stdioCommand(program: Command): void {
  withGatewayFlags(program.command('stdio'))
    .description('speak MCP on standard input and output')
    .argument('[dir...]', 'the folders to serve (default: those of the running windows)')
    .option('--port <number>', 'with no folder: the port that the windows share', portNumber, DEFAULT_SETTINGS.port)
    .action((folders: string[], flags: StdioFlags) => (folders.length > 0 ? serve(folders, flags) : bridge(flags)));
}

async function bridge({ port, readOnly, tools, deny, languageServer }: StdioFlags): Promise<void> {
  if (readOnly ?? tools ?? deny ?? languageServer) {
    throw new GatewayError(
      'INVALID_INPUT',
      "Only --port applies without a folder, since the windows' own settings hold. Name a folder, or drop the flag.",
    );
  }
  const { runBridge } = await import('../../../server/bridge/bridge');
  await runBridge(await prepareStateFolder(), port);
}

async function serve(folders: string[], flags: StdioFlags): Promise<void> {
  const kernel = await kernelFor(folders, flags);
  stopOnSignal(kernel);
  const { serveStdio } = await import('../../../server/stdio');
  await serveStdio(kernel);
  await kernel.dispose();
}
