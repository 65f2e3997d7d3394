import type { IncomingMessage } from 'node:http';
import { tokenNeeded } from '../../kernel/policy';
import { isOwnUser } from './peer';
import { bearerOf, isSecret, userToken } from './token';

const PROXY_HEADER = /^(forwarded|via|x-real-ip|x-forwarded-.*)$/;

export function isLoopback(nameOrAddress: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(nameOrAddress);
}

/** Lets a request in to the MCP port, or throws `DENIED`. Says whether it showed the token. */
export async function admit(request: IncomingMessage, stateFolder: string): Promise<{ trusted: boolean }> {
  const shown = bearerOf(request.headers.authorization);
  if (shown !== undefined && isSecret(shown, await userToken(stateFolder))) return { trusted: true };
  const doubt = await doubtAbout(request);
  if (doubt) throw tokenNeeded(shown === undefined ? doubt : `${doubt}, and its token is wrong`);
  return { trusted: false };
}

async function doubtAbout({ headers, socket }: IncomingMessage): Promise<string | undefined> {
  const { host = '', origin, referer } = headers;
  if (!isLoopback(socket.remoteAddress ?? '')) return 'The request came from another machine';
  if (!isLoopback(host.replace(/:\d+$/, ''))) return "The request's Host is not a loopback name";
  if (Object.keys(headers).some((name) => PROXY_HEADER.test(name))) return 'The request came through a proxy';
  // Browsers mark every request with Sec-Fetch-Site, which is `none` when the user opened the URL themselves.
  // A program may name this port as its Origin: no page that can run script is served from it.
  const fromPage = (headers['sec-fetch-site'] ?? 'none') !== 'none' || referer !== undefined;
  if (fromPage || (origin !== undefined && origin !== `http://${host}`)) return 'A web page sent the request';
  return (await isOwnUser(socket))
    ? undefined
    : 'The connection could not be traced to the OS user who runs the gateway';
}
