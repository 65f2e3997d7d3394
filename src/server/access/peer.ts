import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { SocketAddress, type Socket } from 'node:net';
import { endianness } from 'node:os';
import { promisify } from 'node:util';

/** A TCP connection, as the server sees it. */
export interface Connection {
  readonly remoteAddress: string;
  readonly remotePort: number;
  readonly localAddress: string;
  readonly localPort: number;
}

const LOOKUP_TIMEOUT_MS = 10_000;
const WINDOWS_SYSTEM_SID = 'S-1-5-18';
const verdicts = new WeakMap<Socket, Promise<boolean>>();

/** Whether the process at the other end belongs to this OS user, or to root (WSL's relay). False if that is unknown. */
export function isOwnUser(socket: Socket): Promise<boolean> {
  let verdict = verdicts.get(socket);
  if (!verdict) {
    const { remoteAddress = '', remotePort = 0, localAddress = '', localPort = 0 } = socket;
    verdict = lookUp({ remoteAddress, remotePort, localAddress, localPort }).catch(() => false);
    verdicts.set(socket, verdict);
  }
  return verdict;
}

async function lookUp(connection: Connection): Promise<boolean> {
  if (process.platform === 'win32') return lookUpOnWindows(connection);
  const uid = await (process.platform === 'linux' ? uidOnLinux(connection) : uidByLsof(connection));
  return uid !== undefined && (uid === 0 || uid === process.getuid?.());
}

async function uidOnLinux(connection: Connection): Promise<number | undefined> {
  // A dual-stack client, as Java's are, reaches an IPv4 server from a socket in the IPv6 table.
  for (const table of ['/proc/net/tcp', '/proc/net/tcp6']) {
    const uid = uidInSocketTable(await readFile(table, 'latin1'), connection);
    if (uid !== undefined) return uid;
  }
  return undefined;
}

export function uidInSocketTable(table: string, connection: Connection): number | undefined {
  const port = `:${connection.remotePort.toString(16).toUpperCase().padStart(4, '0')} `;
  for (const row of table.split('\n').filter((line) => line.includes(port))) {
    const [, from = '', to = '', , , , , uid, , inode] = row.trim().split(/\s+/);
    // A socket that its process has closed has no inode, and is listed as root's whoever made it.
    if (inode !== '0' && isClientSide(fromHex(from), fromHex(to), connection)) return Number(uid);
  }
  return undefined;
}

function fromHex(endpoint: string): string {
  const [hex = '', port = ''] = endpoint.split(':');
  const bytes = Buffer.from(hex, 'hex');
  if (endianness() === 'LE') bytes.swap32();
  const address = bytes.length === 4 ? bytes.join('.') : bytes.toString('hex').replace(/(.{4})(?!$)/g, '$1:');
  return `${address}:${Number.parseInt(port, 16)}`;
}

async function uidByLsof(connection: Connection): Promise<number | undefined> {
  return uidInLsof(await output('/usr/sbin/lsof', ['-nP', `-iTCP:${connection.remotePort}`, '-Fun']), connection);
}

export function uidInLsof(fields: string, connection: Connection): number | undefined {
  let uid: number | undefined;
  for (const line of fields.split('\n')) {
    if (line.startsWith('u')) uid = Number(line.slice(1));
    const [from = '', to] = line.slice(1).split('->');
    if (line.startsWith('n') && to && isClientSide(from, to, connection)) return uid;
  }
  return undefined;
}

async function lookUpOnWindows(connection: Connection): Promise<boolean> {
  const system = `${process.env.SystemRoot ?? 'C:\\Windows'}\\System32`;
  const pid = pidInNetstat(await output(`${system}\\netstat.exe`, ['-ano']), connection);
  if (pid === undefined) return false;
  const script =
    `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}' | Invoke-CimMethod -MethodName GetOwnerSid).Sid;` +
    '[Security.Principal.WindowsIdentity]::GetCurrent().User.Value';
  const sids = await output(`${system}\\WindowsPowerShell\\v1.0\\powershell.exe`, ['-NoProfile', '-Command', script]);
  const [peer, own] = sids.trim().split(/\s+/);
  return own !== undefined && (peer === own || peer === WINDOWS_SYSTEM_SID);
}

export function pidInNetstat(table: string, connection: Connection): number | undefined {
  for (const row of table.split('\n')) {
    const columns = row.trim().split(/\s+/);
    const [protocol, from = '', to = ''] = columns;
    const pid = Number(columns.at(-1));
    if (protocol === 'TCP' && pid > 0 && isClientSide(from, to, connection)) return pid;
  }
  return undefined;
}

function isClientSide(from: string, to: string, connection: Connection): boolean {
  return (
    isEndpoint(from, connection.remoteAddress, connection.remotePort) &&
    isEndpoint(to, connection.localAddress, connection.localPort)
  );
}

function isEndpoint(endpoint: string, address: string, port: number): boolean {
  const suffix = `:${port}`;
  return endpoint.endsWith(suffix) && canonical(endpoint.slice(0, -suffix.length)) === canonical(address);
}

function canonical(written: string): string {
  const address = written.replace(/^\[|\]$/g, '');
  return address.includes(':')
    ? new SocketAddress({ address, family: 'ipv6' }).address.replace(/^::ffff:/, '')
    : address;
}

async function output(program: string, args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { timeout: LOOKUP_TIMEOUT_MS, windowsHide: true })).stdout;
}
