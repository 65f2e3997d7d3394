import { toGatewayError } from '../../ports/errors';

export type Id = string | number;

/** A JSON-RPC message, as far as it can be trusted before its method's own check. */
export interface Message {
  readonly jsonrpc: '2.0';
  readonly id?: Id | null;
  readonly method?: string;
  readonly params?: { readonly _meta?: Record<string, unknown> | null; readonly [name: string]: unknown } | null;
}

export const RPC = {
  parseError: -32700,
  invalidRequest: -32600,
  invalidParams: -32602,
  internalError: -32603,
  resourceNotFound: -32002,
} as const;

export const TOOLS_CHANGED = { jsonrpc: '2.0', method: 'notifications/tools/list_changed' } as const;

export function isMessage(value: unknown): value is Message {
  return (value as Partial<Message> | null | undefined)?.jsonrpc === '2.0';
}

export function isRequest(message: Message): message is Message & { id: Id; method: string } {
  return typeof message.method === 'string' && (typeof message.id === 'string' || typeof message.id === 'number');
}

/** From revision 2026-07-28 on, each request names its revision in place of a handshake. */
export function namesItsRevision(value: unknown): boolean {
  return isMessage(value) && value.params?._meta?.['io.modelcontextprotocol/protocolVersion'] !== undefined;
}

export function failure(id: Id | null, code: number, message: string): object {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

/** Both SDKs answer with the numeric `code` of what a handler throws. */
export function throwAsRpcError(thrown: unknown): never {
  const error = toGatewayError(thrown);
  const codes: Record<string, number> = { NOT_FOUND: RPC.resourceNotFound, INTERNAL: RPC.internalError };
  throw Object.assign(new Error(error.toString()), { code: codes[error.code] ?? RPC.invalidParams });
}

/** Turns a call's progress into notifications, if the client asked for them. */
export function progressReporter(
  progressToken: unknown,
  notify: (notification: { method: 'notifications/progress'; params: Progress }) => void,
): ((message: string) => void) | undefined {
  if (typeof progressToken !== 'string' && typeof progressToken !== 'number') return undefined;
  let progress = 0;
  return (message) =>
    notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } });
}

type Progress = Readonly<{ progressToken: Id; progress: number; message: string }>;
