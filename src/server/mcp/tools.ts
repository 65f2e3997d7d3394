import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/sdk/types.js';
import { describeTool } from '../../kernel/describe';
import type { CallOptions, Kernel } from '../../kernel/kernel';
import { toGatewayError } from '../../ports/errors';

/** The answer to `tools/list`, for every revision of the protocol. */
export function listTools(kernel: Kernel, { caller, format }: CallOptions): McpTool[] {
  return kernel.tools(caller).map((tool) => {
    const { name, title, description, effect, inputSchema, outputSchema } = describeTool(tool);
    const annotations = { readOnlyHint: effect === 'read', openWorldHint: effect === 'execute' };
    return { name, title, description, inputSchema, annotations, ...(format === 'json' && { outputSchema }) };
  });
}

/** The answer to `tools/call`, for every revision of the protocol. */
export async function callTool(
  kernel: Kernel,
  name: string,
  input: unknown,
  options: CallOptions,
): Promise<CallToolResult> {
  try {
    const result = await kernel.call(name, input, options);
    if (options.format === 'json') {
      return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
    }
    const tool = kernel.tool(name);
    const image = tool.image?.(result);
    return {
      content: [{ type: 'text', text: tool.text(result) }, ...(image ? [{ type: 'image' as const, ...image }] : [])],
    };
  } catch (error) {
    return { isError: true, content: [{ type: 'text', text: toGatewayError(error).toString() }] };
  }
}
