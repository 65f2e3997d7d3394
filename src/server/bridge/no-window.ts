import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import nodePath from 'node:path';
import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../../package.json';
import { GatewayError } from '../../ports/errors';
import type { Subscription } from '../../ports/events';
import type { Backend } from '../mcp/backend';
import type { Records } from '../windows/records';

const FIRST_TOOL: Tool = {
  name: 'list_workspaces',
  description: 'List the open folders. The other tools appear once a VS Code window is running.',
  inputSchema: { type: 'object', properties: {} },
};

/**
 * What the bridge serves while no window runs. Clients start it long before the editor, and many list the tools only
 * once, so it offers those that a window last listed; calling one says what is wrong.
 */
export class NoWindow implements Backend {
  readonly version = version;
  private readonly file: string;

  constructor(
    private readonly records: Records,
    private readonly port: number,
  ) {
    this.file = nodePath.join(records.folder, `${port}.tools`);
  }

  async remember(tools: unknown): Promise<void> {
    await writeFile(this.file, JSON.stringify({ version: 1, tools })).catch(() => undefined);
  }

  tools(): Tool[] {
    try {
      const stored = JSON.parse(readFileSync(this.file, 'utf8')) as { version: number; tools: Tool[] };
      return stored.version === 1 ? stored.tools : [FIRST_TOOL];
    } catch {
      return [FIRST_TOOL];
    }
  }

  listTools(): Tool[] {
    return this.tools();
  }

  async callTool(): Promise<CallToolResult> {
    return { isError: true, content: [{ type: 'text', text: String(await this.explain()) }] };
  }

  async call(): Promise<never> {
    throw await this.explain();
  }

  onChange(): Subscription {
    return { dispose: () => undefined };
  }

  async explain(): Promise<GatewayError> {
    const other = (await this.records.list()).find(({ port }) => port !== this.port);
    return new GatewayError(
      'UNAVAILABLE',
      `No VS Code window is running Workspace Gateway on port ${this.port}. Ask the user to open a folder in VS Code, ` +
        `then call again.${other ? ` A window uses port ${other.port}: to reach it, start this bridge with --port ${other.port}.` : ''}`,
    );
  }
}
