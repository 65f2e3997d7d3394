import { InvalidArgumentError, type Command } from 'commander';
import type { Kernel } from '../../kernel/kernel';
import { DEFAULT_SETTINGS, nameList } from '../../ports/settings';
import type { HeadlessOptions } from './headless';

/** The flags of every command that runs tools. */
export interface GatewayFlags {
  readonly readOnly?: boolean;
  readonly tools?: string[];
  readonly deny?: string[];
  readonly languageServer?: string[];
}

/** The flags that say where the MCP endpoint is. */
export interface EndpointFlags {
  readonly host: string;
  readonly port: number;
  readonly path: string;
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function portNumber(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) throw new InvalidArgumentError('Use a number from 0 to 65535.');
  return Number(value);
}

export function withGatewayFlags(command: Command): Command {
  return command
    .option('--read-only', 'offer agents only the tools that read')
    .option('--tools <names>', 'all, core, or plugin and tool names, with commas between them', repeated)
    .option('--deny <glob>', 'never show or touch these paths (repeatable)', repeated)
    .option(
      '--language-server <extensions=command>',
      'for example "py=pyright-langserver --stdio" (repeatable)',
      repeated,
    );
}

export function withEndpointFlags(command: Command): Command {
  const withSlash = (value: string): string => (value.startsWith('/') ? value : `/${value}`);
  return command
    .option('--host <address>', 'the loopback address of the MCP endpoint', DEFAULT_SETTINGS.host)
    .option('--port <number>', 'its port; 0 takes a free one', portNumber, DEFAULT_SETTINGS.port)
    .option('--path <path>', 'its path', withSlash, DEFAULT_SETTINGS.path);
}

/** Composes the gateway that the flags describe. It is loaded only now, so that `--help` and `token` are quick. */
export async function kernelFor(
  folders: readonly string[],
  { readOnly = false, tools, deny = [], languageServer }: GatewayFlags,
  more: Pick<HeadlessOptions, 'settings' | 'log'> = {},
): Promise<Kernel> {
  const { createHeadlessKernel } = await import('./headless');
  return createHeadlessKernel({
    folders: folders.length > 0 ? folders : ['.'],
    settings: { readOnly, toolSets: tools ? [nameList(tools)] : [], deny, ...more.settings },
    languageServers: languageServer,
    log: more.log,
  });
}
