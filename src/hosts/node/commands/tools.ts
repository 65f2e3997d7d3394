import type { Command } from 'commander';
import { kernelFor, withGatewayFlags, type GatewayFlags } from '../flags';

export default function toolsCommand(program: Command): void {
  withGatewayFlags(program.command('tools'))
    .description('list the tools')
    .option('--json', 'print their descriptions and schemas')
    .action(listTools);
}

async function listTools(flags: GatewayFlags & { readonly json?: boolean }): Promise<void> {
  const kernel = await kernelFor([], flags);
  const { describeTool } = await import('../../../kernel/describe');
  const tools = kernel.tools({ audience: 'agent', trusted: true }).map(describeTool);
  await kernel.dispose();
  const width = Math.max(...tools.map(({ name }) => name.length)) + 2;
  console.log(
    flags.json
      ? JSON.stringify(tools, null, 2)
      : tools.map(({ name, summary }) => name.padEnd(width) + summary).join('\n'),
  );
}
