import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Sandbox } from '../harness/sandbox';
import { CLI } from '../harness/serve';

/** A client of `workspace-gateway stdio`, until the sandbox is disposed. */
export async function stdioClient(
  sandbox: Sandbox,
  args: string[],
  stateFolder = sandbox.stateFolder,
): Promise<Client> {
  const client = new Client({ name: 'workspace-gateway-bench', version: '1' });
  const env = { WORKSPACE_GATEWAY_HOME: stateFolder };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'stdio', ...args], env }));
  sandbox.defer(() => client.close());
  return client;
}
