import nodePath from 'node:path';
import { Argument, Option, type Command } from 'commander';
import { CLIENTS, TOKEN_VARIABLE, type Client, type ClientName } from '../connect/clients';
import { withEndpointFlags, type EndpointFlags } from '../flags';
import { installFolder } from '../install-folder';
import { prepareStateFolder } from '../state-folder';

interface ConnectFlags extends EndpointFlags {
  readonly scope?: 'project' | 'user';
  readonly print?: boolean;
  readonly requireToken?: boolean;
}

export default function connectCommand(program: Command): void {
  withEndpointFlags(program.command('connect'))
    .description("write the gateway's entry into an MCP client's settings")
    .addArgument(new Argument('<client>').choices(Object.keys(CLIENTS)))
    .addOption(new Option('--scope <scope>', "whose file (default: the current folder's)").choices(['project', 'user']))
    .option('--print', 'print the entry instead of writing it')
    .option('--require-token', 'the gateway asks for the token')
    .action(connectClient);
}

async function connectClient(
  name: ClientName,
  { scope, print, requireToken = false, ...where }: ConnectFlags,
): Promise<void> {
  const { connect, entryText, fileOf } = await import('../connect/connect');
  const client: Client = CLIENTS[name];
  const inProject = scope ? scope === 'project' : client.projectFile !== undefined;
  const connection = {
    client,
    project: inProject ? { folder: process.cwd(), name: nodePath.basename(process.cwd()) } : undefined,
    endpoint: { ...where, requireToken },
    host: { stateFolder: await prepareStateFolder(), installFolder: await installFolder() },
  };
  const file = fileOf(connection);
  if (print) {
    console.error(`For ${file}:`);
    console.log((await entryText(connection)).trimEnd());
  } else
    console.log(
      (await connect(connection)) ? `Wrote ${file}. Restart ${client.label} to use it.` : `${file} is up to date.`,
    );
  if (inProject && requireToken && !client.tokenInput) {
    console.error(`Set ${TOKEN_VARIABLE} to what "workspace-gateway token" prints.`);
  }
}
