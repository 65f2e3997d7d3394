import type { ListResourcesResult, ReadResourceResult } from '@modelcontextprotocol/sdk/types.js';
import { lookup } from 'mime-types';
import { GatewayError } from '../../ports/errors';
import type { Service } from './backend';

export const RESOURCE_TEMPLATES = {
  resourceTemplates: [
    {
      name: 'file',
      title: 'Workspace file',
      uriTemplate: 'workspace://{workspaceId}/{+path}',
      description: "A file's content. A path that ends in / lists a folder.",
    },
  ],
};

// Resources are read through tools, so that one set of rules decides who gets what, and from which window.
async function through<T>({ backend, options }: Service, tool: string, input: object): Promise<T> {
  return (await backend.call(tool, input, { ...options, format: 'json' })) as T;
}

/** The top of each workspace. Files are too many to list: the template reaches them. */
export async function listResources(service: Service): Promise<ListResourcesResult> {
  const offered = service.backend.tools(service.options.caller).map(({ name }) => name);
  if (!offered.includes('list_workspaces') || !offered.includes('list_directory')) return { resources: [] };
  const listed = await through<{ workspaces: { id: string; name: string }[] }>(service, 'list_workspaces', {});
  return {
    resources: listed.workspaces.map(({ id, name }) => ({
      name,
      uri: `workspace://${encodeURIComponent(id)}/`,
      description: `What is at the top of ${name}`,
      mimeType: 'text/plain',
    })),
  };
}

export async function readResource(service: Service, uri: string): Promise<ReadResourceResult> {
  const input = parseUri(uri);
  if (input.path.endsWith('/')) {
    const options = { ...service.options, format: 'text' } as const;
    const { content, isError } = await service.backend.callTool('list_directory', input, options);
    const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    if (isError) throw new GatewayError<string>(text.slice(0, text.indexOf(':')), text.slice(text.indexOf(':') + 2));
    return { contents: [{ uri, mimeType: 'text/plain', text }] };
  }
  const whole = { ...input, limit: Number.MAX_SAFE_INTEGER };
  const { content, binary, slice } = await through<{ content: string; binary: boolean; slice: { truncated: boolean } }>(
    service,
    'read_text_file',
    { ...whole, withLineNumbers: false },
  );
  if (!binary) {
    if (slice.truncated) throw tooLarge(input.path);
    return { contents: [{ uri, mimeType: 'text/plain', text: content }] };
  }
  const bytes = await through<{ contentBase64: string; totalBytes: number }>(service, 'read_binary_file', whole);
  if (Buffer.byteLength(bytes.contentBase64, 'base64') < bytes.totalBytes) throw tooLarge(input.path);
  return { contents: [{ uri, mimeType: lookup(input.path) || 'application/octet-stream', blob: bytes.contentBase64 }] };
}

function parseUri(uri: string): { workspaceId: string; path: string } {
  const [, workspace, path = ''] = /^workspace:\/\/([^/]+)(?:\/(.*))?$/s.exec(uri) ?? [];
  if (!workspace) throw new GatewayError('NOT_FOUND', `${uri} is no resource. Use workspace://<workspaceId>/<path>.`);
  try {
    return { workspaceId: decodeURIComponent(workspace), path: decodeURIComponent(path) || './' };
  } catch {
    throw new GatewayError('INVALID_INPUT', `${uri} has a % that starts no escape. Write it as %25.`);
  }
}

function tooLarge(path: string): GatewayError {
  return new GatewayError('TOO_LARGE', `${path} is over a resource's limit of 16 MiB. Read it in parts with a tool.`);
}
