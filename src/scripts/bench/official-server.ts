import { createRequire } from 'node:module';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Sandbox } from '../harness/sandbox';

/** Calls one of the official server's tools. Its paths are absolute. A failed call throws. */
export type OfficialCall = (name: string, input: Record<string, unknown>) => Promise<unknown>;

/** Starts `@modelcontextprotocol/server-filesystem` on the sandbox's workspace, until the sandbox is disposed. */
export async function startOfficialServer(sandbox: Sandbox): Promise<OfficialCall> {
  const program = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
  const client = new Client({ name: 'workspace-gateway-bench', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [program, sandbox.files.root], stderr: 'ignore' }),
  );
  sandbox.defer(() => client.close());
  return async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { timeout: 300_000 });
    if (isError) throw new Error(`The official server's ${name} failed: ${JSON.stringify(content)}`);
    return content;
  };
}
