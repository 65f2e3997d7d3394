import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { Kernel, type CallOptions } from '../../kernel/kernel';
import type { Subscription } from '../../ports/events';
import { Host } from '../../ports/host';
import { Settings } from '../../ports/settings';
import { service } from '../../ports/token';
import type { Backend } from '../mcp/backend';
import { toolEntry, toolFailure, toolResult } from '../mcp/tools';

/** Sends each call to the window that owns it. */
@service()
export class Router implements Backend {
  readonly version: string;

  constructor(private readonly kernel: Kernel) {
    this.version = kernel.get(Host).version;
  }

  listTools({ caller, format }: CallOptions): Tool[] {
    return this.kernel.tools(caller).map((tool) => toolEntry(tool, format));
  }

  callTool(name: string, input: unknown, options: CallOptions): Promise<CallToolResult> {
    return this.call(name, input, options)
      .then((result) => toolResult(this.kernel.tool(name), result, options.format))
      .catch(toolFailure);
  }

  call(name: string, input: unknown, options: CallOptions): Promise<Record<string, unknown>> {
    return this.kernel.call(name, input, options);
  }

  onChange(listener: () => void): Subscription {
    return this.kernel.get(Settings).onChange(listener);
  }
}
