import type { Command } from 'commander';
import { GatewayError } from '../../../ports/errors';
import {
  kernelFor,
  portNumber,
  withEndpointFlags,
  withGatewayFlags,
  type EndpointFlags,
  type GatewayFlags,
} from '../flags';
import { openInBrowser } from '../open-in-browser';
import { stopOnSignal } from '../shutdown';
import { stderrLog } from '../stderr-log';

interface ServeFlags extends GatewayFlags, EndpointFlags {
  readonly requireToken?: boolean;
  readonly webPort?: number;
  readonly open?: boolean;
}

export default function serveCommand(program: Command): void {
  withGatewayFlags(withEndpointFlags(program.command('serve')))
    .description('run the gateway with no editor; prints the MCP URL, then the web URL')
    .argument('[dir...]', 'the folders to serve (default: the current one)')
    .option('--require-token', 'ask every MCP client for the token')
    .option('--web-port <number>', 'the port of the web UI (default: a free one)', portNumber)
    .option('--open', 'open the web UI in the browser')
    .action(serve);
}

async function serve(folders: string[], flags: ServeFlags): Promise<void> {
  const { host, port, path, requireToken = false } = flags;
  const log = stderrLog();
  const kernel = await kernelFor(folders, flags, { settings: { host, port, path, requireToken }, log });
  stopOnSignal(kernel);
  const { McpEndpoint } = await import('../../../server/mcp-endpoint');
  const { WebService } = await import('../../../server/web/web-service');
  try {
    const status = await kernel.get(McpEndpoint).start();
    if (status.state === 'failed') throw new GatewayError('UNAVAILABLE', status.reason);
    const webUrl = await kernel.get(WebService).start({ port: flags.webPort });
    if ('url' in status) console.log(`${status.url}\n${webUrl}`);
    if (flags.open) await openInBrowser(webUrl, kernel, log);
  } catch (error) {
    await kernel.dispose();
    throw error;
  }
}
