import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler,
  Server,
  type CallToolResult,
  type JSONRPCMessage,
  type Tool,
  type Transport,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Service } from './backend';
import { serverInfo, serverOptions } from './identity';
import { progressReporter, throwAsRpcError } from './messages';
import { listResources, readResource, RESOURCE_TEMPLATES } from './resources';

/* eslint-disable @typescript-eslint/no-deprecated -- the kernel does what McpServer would */

function createServer(service: Service): Server {
  const { backend, options } = service;
  const server = new Server(serverInfo(service), serverOptions());
  server.setRequestHandler('tools/list', () => ({ tools: backend.listTools(options) as Tool[] }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const progress = progressReporter(mcpReq._meta?.progressToken, (notification) => {
      mcpReq.notify(notification).catch(() => undefined);
    });
    const { signal } = mcpReq;
    return (await backend.callTool(params.name, params.arguments, { ...options, signal, progress })) as CallToolResult;
  });
  server.setRequestHandler('resources/templates/list', () => RESOURCE_TEMPLATES);
  server.setRequestHandler('resources/list', () => listResources(service).catch(throwAsRpcError));
  server.setRequestHandler('resources/read', ({ params }) => readResource(service, params.uri).catch(throwAsRpcError));
  return server;
}

/** Answers one HTTP request of revision 2026-07-28. Closing it cancels the call. */
export function serveRequest(
  service: Service,
  request: IncomingMessage,
  response: ServerResponse,
  body: unknown,
): Promise<void> {
  return toNodeHandler(createMcpHandler(() => createServer(service), { legacy: 'reject' }))(request, response, body);
}

/** Serves revision 2026-07-28 on a connection that stays open. Its messages go to the transport's `onmessage`. */
export function serveConnection(service: Service, send: (message: JSONRPCMessage) => void): Transport {
  const transport: Transport = {
    start: () => Promise.resolve(),
    send: (message) => Promise.resolve(send(message)),
    close: () => Promise.resolve(transport.onclose?.()),
  };
  serveStdio(() => createServer(service), { transport, legacy: 'reject' });
  return transport;
}
