import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import type { Middleware } from 'koa';
import type { CallOptions, Kernel } from '../../kernel/kernel';
import { GatewayError } from '../../ports/errors';
import { Host } from '../../ports/host';
import { signalOf, type State } from '../app';
import { readJson } from '../body';
import { callTool, listTools } from './tools';

/** Streamable HTTP with no sessions, so that a client's connection survives a restart. */
export function mcpOverHttp(kernel: Kernel): Middleware<State> {
  const jsonSchemaValidator = new AjvJsonSchemaValidator();
  const info = { name: 'vscode-filesystem-ext-mcp', version: kernel.get(Host).version };
  return async (context) => {
    if (context.method !== 'POST') {
      context.status = 405;
      context.set('Allow', 'POST');
      context.body = { error: new GatewayError('UNSUPPORTED', 'The MCP endpoint takes only POST.') };
      return;
    }
    const body = await readJson(context.req);
    const format = context.query.format === 'json' ? 'json' : 'text';
    const options: CallOptions = { caller: context.state.caller, format, signal: signalOf(context.res) };
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the kernel does what McpServer would
    const server = new Server(info, { capabilities: { tools: {} }, jsonSchemaValidator });
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools(kernel, options) }));
    server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
      callTool(kernel, params.name, params.arguments, options),
    );
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    context.respond = false;
    await transport.handleRequest(context.req, context.res, body);
  };
}
