import type { Command } from 'commander';
import { userToken } from '../../../server/access/token';
import { prepareStateFolder } from '../state-folder';

export default function tokenCommand(program: Command): void {
  program
    .command('token')
    .description("print the MCP port's token")
    .action(async () => console.log(await userToken(await prepareStateFolder())));
}
