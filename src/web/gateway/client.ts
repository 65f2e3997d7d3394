import { t } from 'i18next';
import type { Place } from '../places/place';
import type { InputOf, ResultOf, ToolName } from './tool-types';

/** A failure as the gateway reports it. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** A proxy in front of the gateway answers in its own words, so the body may be anything. */
  static from(status: number, body: string): Refusal {
    try {
      const { error } = JSON.parse(body) as { error: { code: string; message: string } };
      return new Refusal(error.code, error.message);
    } catch {
      return new Refusal(status === 404 ? 'NOT_FOUND' : 'UNAVAILABLE', t('error.status', { status }));
    }
  }
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Refusal && error.code === code;
}

/** What to tell a person, who has the list of files in place of the tool that an agent is sent to. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message.replace(' Check the path with find_files.', '') : String(error);
}

export async function request(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: unknown) => {
    throw init?.signal?.aborted ? error : new Refusal('UNAVAILABLE', t('error.unreachable'));
  });
  if (!response.ok) throw Refusal.from(response.status, await response.text());
  return response;
}

export async function requestJson<T>(url: string, init?: RequestInit): Promise<T> {
  return (await (await request(url, init)).json()) as T;
}

/** Calls a tool that is known only at run time. */
export function callByName<T = unknown>(name: string, input: object, signal?: AbortSignal): Promise<T> {
  const headers = { 'Content-Type': 'application/json' };
  return requestJson(`api/tools/${name}`, { method: 'POST', headers, body: JSON.stringify(input), signal });
}

export function call<Name extends ToolName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<ResultOf<Name>> {
  return callByName(name, input, signal);
}

/** A place as the arguments of a tool. */
export function at({ workspaceId, path }: Place): Place {
  return { workspaceId, path: path || '.' };
}

/** A new `version` makes the browser load the file again. */
export function fileUrl({ workspaceId, path }: Place, version?: string): string {
  const url = `api/files/${[workspaceId, ...path.split('/')].map(encodeURIComponent).join('/')}`;
  return version ? `${url}?v=${encodeURIComponent(version)}` : url;
}
