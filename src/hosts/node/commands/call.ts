import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { GatewayError, messageOf, toGatewayError } from '../../../ports/errors';
import { kernelFor, repeated, withGatewayFlags, type GatewayFlags } from '../flags';
import { stopOnSignal } from '../shutdown';

interface CallFlags extends GatewayFlags {
  readonly json?: boolean;
  readonly dir?: string[];
}

export default function callCommand(program: Command): void {
  withGatewayFlags(program.command('call'))
    .description('run one tool on the current folder, with no server')
    .argument('<tool>', "the tool's name")
    .argument('[json]', 'its arguments as a JSON object; - reads them from standard input', '{}')
    .option('--json', 'print the JSON result instead of the text')
    .option('--dir <folder>', 'use this folder instead (repeatable)', repeated)
    .action(call);
}

async function call(name: string, json: string, flags: CallFlags): Promise<void> {
  const kernel = await kernelFor(flags.dir ?? [], flags);
  stopOnSignal(kernel);
  try {
    const input = parseArguments(json === '-' ? await text(process.stdin) : json);
    const format = flags.json ? 'json' : 'text';
    const result = await kernel.call(name, input, { caller: { audience: 'agent', trusted: true }, format });
    console.log(flags.json ? JSON.stringify(result, null, 2) : kernel.tool(name).text(result));
  } catch (error) {
    if (!flags.json) throw error;
    console.log(JSON.stringify({ error: toGatewayError(error) }, null, 2));
    process.exitCode = 1;
  } finally {
    await kernel.dispose();
  }
}

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new GatewayError(
      'INVALID_INPUT',
      `The arguments are not JSON: ${messageOf(error)}. Check the shell's quoting.`,
    );
  }
}
