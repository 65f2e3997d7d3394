import { Command } from 'commander';
import { description, version } from '../../../package.json';
import { GatewayError, messageOf } from '../../ports/errors';

const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { eager: true, import: 'default' });

const program = new Command('workspace-gateway').description(description).version(version);
for (const addCommand of Object.values(commands)) addCommand(program);

// A reader that has seen enough, as `| head` has, is no failure of ours.
process.stdout.on('error', () => undefined);
process.stderr.on('error', () => undefined);

program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof GatewayError ? error.toString() : messageOf(error));
  process.exitCode = 1;
});
