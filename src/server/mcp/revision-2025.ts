import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  isJSONRPCRequest,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import type { Service } from './backend';
import { serverInfo, serverOptions } from './identity';
import { failure, RPC, throwAsRpcError, type Id, type Message } from './messages';
import { listResources, readResource, RESOURCE_TEMPLATES } from './resources';

/** The SDK would build one for each request, to check answers to questions that this server never asks. */
const jsonSchemaValidator = {
  getValidator(): never {
    throw new Error('The gateway asks clients for nothing.');
  },
};

/** Answers one request of a revision up to 2025-11-25, with a server that lives only as long. */
export async function answer(request: Message & { id: Id }, service: Service): Promise<object> {
  const { id } = request;
  const sent: unknown = request;
  if (!isJSONRPCRequest(sent)) {
    return failure(id, RPC.invalidRequest, 'INVALID_INPUT: That is not a valid MCP request. Use an MCP client.');
  }
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- the kernel does what McpServer would
  const server = new Server(serverInfo(service), { ...serverOptions(service.notifies), jsonSchemaValidator });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: service.backend.listTools(service.options) }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => RESOURCE_TEMPLATES);
  server.setRequestHandler(ListResourcesRequestSchema, () => listResources(service).catch(throwAsRpcError));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }) =>
    readResource(service, params.uri).catch(throwAsRpcError),
  );
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  return new Promise((resolve) => {
    near.onmessage = resolve;
    void near.send(sent);
  });
}
