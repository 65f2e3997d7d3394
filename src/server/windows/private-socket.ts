import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import nodePath from 'node:path';
import { codeOf } from '../../ports/errors';
import type { Address, Records } from './records';

/** What a lasting connection to a window's private socket carries: another window's calls, or a client's MCP. */
export type Channel = 'link' | 'mcp';

/** macOS's limit, less the closing NUL. A longer path is cut short with no error. */
const MAX_SOCKET_PATH_BYTES = 103;

/** Where a window may listen, the best place first. Any but the first lies in a folder of its own, yet to be made. */
export function socketPaths(folder: string, name: string, platform = process.platform, temporary = tmpdir()): string[] {
  if (platform === 'win32') return [`\\\\.\\pipe\\workspace-gateway-${name}`];
  const elsewhere = [temporary, '/tmp'].map((parent) => nodePath.posix.join(parent, `workspace-gateway-${name}`, 's'));
  return [nodePath.posix.join(folder, `${name}.sock`), ...new Set(elsewhere)].filter(
    (path) => Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES,
  );
}

/**
 * Opens a channel of JSON lines to a window. Undefined if the window is gone, and then its record is cleared away.
 * It waits for no reply, so that a busy window holds nobody up.
 */
export async function openChannel(records: Records, address: Address, channel: Channel): Promise<Socket | undefined> {
  const socket = connect(address.socket);
  try {
    await once(socket, 'connect');
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ECONNREFUSED') await records.remove(address);
    return undefined;
  }
  // Whoever uses the channel learns of a failure from the `close` that follows.
  socket.on('error', () => undefined);
  socket.write(
    `GET / HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\nUpgrade: ${channel}\r\n` +
      `Authorization: Bearer ${address.secret}\r\n\r\n`,
  );
  return socket;
}
