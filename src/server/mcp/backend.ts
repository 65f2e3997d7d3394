import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import type { CallOptions } from '../../kernel/kernel';
import type { Caller } from '../../kernel/policy';
import type { Subscription } from '../../ports/events';

/** What every revision and transport of MCP is served from. */
export interface Backend {
  readonly version: string;
  /** The tools that a caller is offered. */
  tools(caller: Caller): readonly { readonly name: string }[];
  /** Their entries in `tools/list`. */
  listTools(options: CallOptions): Tool[];
  /** Runs a tool for its MCP result. A failure is a result too. */
  callTool(name: string, input: unknown, options: CallOptions): Promise<CallToolResult>;
  /** Runs a tool for its JSON result. A failure is a `GatewayError`. */
  call(name: string, input: unknown, options: CallOptions): Promise<Record<string, unknown>>;
  /** Fires when the list of tools may have changed. */
  onChange(listener: () => void): Subscription;
}

/** One client's view of the backend. */
export interface Service {
  readonly backend: Backend;
  readonly options: CallOptions;
  /** Whether the transport stays open, so that the client can be told when the tools change. */
  readonly notifies?: boolean;
}
