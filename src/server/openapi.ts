import type { Route } from '../kernel/define';
import { describeTool, type ToolDescription } from '../kernel/describe';
import { inputSchemaOf } from '../kernel/input';
import type { Kernel } from '../kernel/kernel';
import type { Caller } from '../kernel/policy';
import { Host } from '../ports/host';

const json = (schema: object): object => ({ 'application/json': { schema } });
const failure = { $ref: '#/components/responses/Failure' };
const errorSchema = {
  type: 'object',
  required: ['error'],
  properties: {
    error: {
      type: 'object',
      required: ['code', 'message'],
      properties: { code: { type: 'string' }, message: { type: 'string' } },
    },
  },
};

/** The OpenAPI 3.1 document of the tools and byte routes that a caller is offered. */
export function openApiDocument(kernel: Kernel, caller: Caller, offered = kernel.tools(caller)): object {
  const tools = offered.map(describeTool);
  const paths: Record<string, object> = Object.fromEntries(
    tools.map((tool) => [`/tools/${tool.name}`, toolItem(tool)]),
  );
  for (const { name, routes = [] } of kernel.catalogue.plugins) {
    for (const route of routes.filter(({ tool }) => tools.some((offered) => offered.name === tool))) {
      const path = route.path.replace(/[:*](\w+)/g, '{$1}');
      paths[path] = { ...paths[path], ...routeItem(route, path, name) };
    }
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Workspace Gateway',
      version: kernel.get(Host).version,
      license: { name: 'MIT', identifier: 'MIT' },
    },
    // Relative to this document, so that it holds behind a forwarded port's path prefix too.
    servers: [{ url: '.' }],
    security: [{}, { token: [] }],
    tags: kernel.catalogue.plugins.map(({ name, summary }) => ({ name, description: summary })),
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { Failure: { description: 'A coded failure', content: json(errorSchema) } },
    },
  };
}

function toolItem({ name, plugin, summary, description, inputSchema, outputSchema }: ToolDescription): object {
  const responses = { 200: { description: 'The result', content: json(outputSchema) }, default: failure };
  const requestBody = { content: json(inputSchema) };
  return { post: { operationId: name, tags: [plugin], summary, description, requestBody, responses } };
}

function routeItem(route: Route, path: string, plugin: string): object {
  const { properties, required = [] } = inputSchemaOf(route);
  const parameters = Object.entries(properties).flatMap(([name, schema]) => {
    if (path.includes(`{${name}}`)) return [{ name, in: 'path', required: true, schema }];
    return route.fromHeaders ? [] : [{ name, in: 'query', required: required.includes(name), schema }];
  });
  const responses = { '2XX': { description: 'Success' }, default: failure };
  const operation = { tags: [plugin], summary: route.summary, parameters, responses };
  return Object.fromEntries(route.methods.map((method) => [method.toLowerCase(), operation]));
}
