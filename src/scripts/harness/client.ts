import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { MAX_RESULT_BYTES } from '../../kernel/page';

type Input = Record<string, unknown>;
const CALL_TIMEOUT_MS = 300_000;

/** A real MCP client, which also holds each text result to its budget. */
export class GatewayClient {
  private jsonClient?: Promise<Client>;

  private constructor(
    readonly url: string,
    readonly mcp: Client,
    private readonly headers: Record<string, string>,
  ) {}

  static async connect(url: string, headers: Record<string, string> = {}): Promise<GatewayClient> {
    return new GatewayClient(url, await connectTo(new URL(url), headers), headers);
  }

  /** The same client, but with its text calls going through another connection, such as one over stdio. */
  through(mcp: Client): GatewayClient {
    return new GatewayClient(this.url, mcp, this.headers);
  }

  /** The text of a call, whether it succeeded or not. */
  async attempt(name: string, input: Input = {}): Promise<{ text: string; isError: boolean }> {
    const result = await callThrough(this.mcp, name, input);
    const text = textOf(result);
    if (Buffer.byteLength(text) > MAX_RESULT_BYTES.text)
      throw new Error(`${name} gave ${Buffer.byteLength(text)} bytes.`);
    return { text, isError: result.isError === true };
  }

  /** The text of a call that must succeed. */
  async call(name: string, input: Input = {}): Promise<string> {
    const { text, isError } = await this.attempt(name, input);
    if (isError) throw new Error(`${name} failed: ${text}`);
    return text;
  }

  /** The `CODE: message` of a call that must fail. */
  async fail(name: string, input: Input = {}): Promise<string> {
    const { text, isError } = await this.attempt(name, input);
    if (!isError) throw new Error(`${name} should have failed, but gave: ${text}`);
    return text;
  }

  /** The result under `format=json`, which the client checks against the tool's output schema. */
  async json(name: string, input: Input = {}): Promise<Input> {
    const result = await callThrough(await (this.jsonClient ??= this.connectForJson()), name, input);
    if (result.isError || !result.structuredContent) throw new Error(`${name} failed: ${textOf(result)}`);
    return result.structuredContent;
  }

  /** A request to another route of the same port. */
  fetch(
    path: string,
    init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
  ): Promise<Response> {
    return fetch(new URL(path, this.url), { ...init, headers: { ...this.headers, ...init.headers } });
  }

  /** A call through the REST mirror. */
  async rest(name: string, input: Input = {}): Promise<{ status: number; body: Input }> {
    const response = await this.fetch(`/api/tools/${name}`, { method: 'POST', body: JSON.stringify(input) });
    return { status: response.status, body: (await response.json()) as Input };
  }

  async close(): Promise<void> {
    await Promise.all([this.mcp.close(), (await this.jsonClient)?.close()]);
  }

  private async connectForJson(): Promise<Client> {
    const url = new URL(this.url);
    url.searchParams.set('format', 'json');
    const client = await connectTo(url, this.headers);
    await client.listTools();
    return client;
  }
}

async function connectTo(url: URL, headers: Record<string, string>): Promise<Client> {
  const client = new Client({ name: 'workspace-gateway-harness', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers }, fetch: fetchMany }));
  return client;
}

/** The SDK gives every request one signal, on which `fetch` piles up listeners that slow each later request. */
function fetchMany(url: string | URL, init?: RequestInit): Promise<Response> {
  return fetch(url, { ...init, signal: init?.signal && AbortSignal.any([init.signal]) });
}

async function callThrough(client: Client, name: string, input: Input): Promise<CallToolResult> {
  return (await client.callTool({ name, arguments: input }, undefined, { timeout: CALL_TIMEOUT_MS })) as CallToolResult;
}

function textOf({ content }: CallToolResult): string {
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}
