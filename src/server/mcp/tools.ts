import type { CallToolResult, Tool as McpTool, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import type { Effect, Tool } from '../../kernel/define';
import { describeTool } from '../../kernel/describe';
import type { DiscoveredTool } from '../../kernel/discovery';
import type { Budget } from '../../kernel/page';
import { toGatewayError } from '../../ports/errors';

/** Only the hints that differ from the protocol's defaults, which describe a command: destructive, in an open world. */
const ANNOTATIONS: Readonly<Record<Effect, ToolAnnotations>> = {
  read: { readOnlyHint: true, openWorldHint: false },
  write: { openWorldHint: false },
  execute: {},
};

/** A tool's entry in `tools/list`. */
export function toolEntry(tool: DiscoveredTool, format: Budget['format']): McpTool {
  const { name, title, description, effect, inputSchema, outputSchema } = describeTool(tool);
  const annotations = ANNOTATIONS[effect];
  return { name, title, description, inputSchema, annotations, ...(format === 'json' && { outputSchema }) };
}

export function toolResult(tool: Tool, result: Record<string, unknown>, format: Budget['format']): CallToolResult {
  if (format === 'json')
    return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
  const image = tool.image?.(result);
  return {
    content: [{ type: 'text', text: tool.text(result) }, ...(image ? [{ type: 'image' as const, ...image }] : [])],
  };
}

export function toolFailure(error: unknown): CallToolResult {
  return { isError: true, content: [{ type: 'text', text: toGatewayError(error).toString() }] };
}
