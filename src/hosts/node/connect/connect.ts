import { mkdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import nodePath from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { codeOf, GatewayError, messageOf } from '../../../ports/errors';
import type { Host } from '../../../ports/host';
import type { SettingValues } from '../../../ports/settings';
import { isLoopback } from '../../../server/access/admission';
import { userToken } from '../../../server/access/token';
import { endpointUrl } from '../../../server/url-path';
import { decode, detectEncoding, encode } from '../../../workspace/text/encoding';
import { onDisk } from '../disk-errors';
import { installBridge } from '../install-bridge';
import { SERVER_NAME, type Client, type Entry } from './clients';
import { jsonFormat, tomlFormat, valueAt, type ConfigFormat } from './config-formats';

export interface Connection {
  readonly client: Client;
  /** The project whose file to write. Without one, the user's file is written. */
  readonly project?: { readonly folder: string; readonly name: string };
  readonly endpoint: Pick<SettingValues, 'host' | 'port' | 'path' | 'requireToken'>;
  readonly host: Pick<Host, 'stateFolder' | 'installFolder'>;
}

/** The keys that say how to reach a server. One left over from another transport would confuse the client. */
const TRANSPORT_KEYS = ['type', 'url', 'httpUrl', 'command', 'args'];

export function fileOf({ client, project }: Connection): string {
  if (!project) return client.userFile();
  if (!client.projectFile)
    throw new GatewayError('UNSUPPORTED', `${client.label} has no project file. Use the user scope.`);
  const file = nodePath.join(project.folder, client.projectFile);
  if (nodePath.relative(file, client.userFile()) !== '') return file;
  // In the home folder. The entry would tie every project to a workspace named after that folder.
  throw new GatewayError(
    'INVALID_INPUT',
    `${file} is for all your projects. Use the user scope, or a project's folder.`,
  );
}

/** A file that holds the gateway's entry alone. */
export async function entryText(connection: Connection): Promise<string> {
  return withEntry('', connection, await entryFor(connection));
}

/** Writes the gateway's entry into the client's file. Says whether that changed the file. */
export async function connect(connection: Connection): Promise<boolean> {
  const named = fileOf(connection);
  const file = await realpath(named).catch(() => named);
  const bytes = await onDisk(file, readFile(file).catch(emptyIfMissing));
  const encoding = detectEncoding(bytes);
  const before = decode(bytes.subarray(encoding.bomLength), encoding);
  const after = withEntry(before, connection, await entryFor(connection));
  if (after === before) return false;

  const holdsToken = connection.endpoint.requireToken && !connection.project;
  const mode = (await stat(file).catch(() => undefined))?.mode ?? (connection.project ? 0o644 : 0o600);
  const content = Buffer.concat([bytes.subarray(0, encoding.bomLength), encode(after, encoding)]);
  await onDisk(file, replaceFile(file, content, mode & (holdsToken ? 0o700 : 0o777)));
  return true;
}

async function entryFor({ client: { http }, project, endpoint, host }: Connection): Promise<Entry> {
  if (endpoint.port === 0) {
    throw new GatewayError('INVALID_INPUT', 'Port 0 is another port at each start. Give the gateway a fixed one.');
  }
  if (!isLoopback(endpoint.host)) {
    throw new GatewayError(
      'INVALID_INPUT',
      `The gateway listens only on loopback, not on ${endpoint.host}. Use 127.0.0.1.`,
    );
  }
  if (!http) {
    // In the desktop editor this program is Electron, which acts as Node when asked.
    const env = process.versions.electron ? { env: { ELECTRON_RUN_AS_NODE: '1' } } : {};
    return { command: process.execPath, args: [await installBridge(host), '--port', String(endpoint.port)], ...env };
  }
  const url = new URL(endpointUrl(endpoint));
  // So that relative paths mean this project however many windows are open. Unlike an id, a name holds in every clone.
  if (project) url.searchParams.set('workspace', project.name);
  if (!endpoint.requireToken) return http.entry(url.href);
  return {
    ...http.entry(url.href),
    ...(project ? http.withTokenReference : http.withToken(await userToken(host.stateFolder))),
  };
}

function withEntry(before: string, connection: Connection, entry: Entry): string {
  const { client, project, endpoint } = connection;
  const file = fileOf(connection);
  const format = file.endsWith('.toml') ? tomlFormat : jsonFormat;
  try {
    const text = merge(format, before.trim() ? before : format.empty, client, entry);
    return project && endpoint.requireToken ? withTokenInput(format, text, client) : text;
  } catch (error) {
    const reason = messageOf(error).split('\n')[0] ?? '';
    throw new GatewayError(
      'INVALID_INPUT',
      `${file} was left as it is: ${reason}. Mend it, or add the entry by hand (--print).`,
    );
  }
}

/** Sets the entry's fields one by one, so that those which the user added stay. */
function merge(format: ConfigFormat, start: string, { root, http }: Client, entry: Entry): string {
  const at = [root, SERVER_NAME];
  const current = valueAt(format.parse(start), at) as Entry | undefined;
  if (current === undefined) return format.set(start, at, { ...entry, ...http?.defaults });

  const wanted = {
    ...http?.defaults,
    ...current,
    ...Object.fromEntries(TRANSPORT_KEYS.map((key) => [key, undefined])),
  };
  const changes = Object.entries({ ...wanted, ...entry }).flatMap(([key, value]): [string[], unknown][] =>
    key in entry && isTable(value) && isTable(current[key])
      ? Object.entries(value).map(([name, inner]) => [[...at, key, name], inner])
      : [[[...at, key], value]],
  );
  return changes.reduce(
    (text, [path, value]) =>
      isDeepStrictEqual(valueAt(format.parse(text), path), value) ? text : format.set(text, path, value),
    start,
  );
}

function withTokenInput(format: ConfigFormat, text: string, { tokenInput }: Client): string {
  const inputs = valueAt(format.parse(text), ['inputs']);
  if (!tokenInput || (Array.isArray(inputs) && inputs.some((input) => valueAt(input, ['id']) === tokenInput.id)))
    return text;
  return format.set(text, ['inputs', -1], tokenInput);
}

function isTable(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function emptyIfMissing(error: unknown): Buffer {
  if (codeOf(error) !== 'ENOENT') throw error;
  return Buffer.alloc(0);
}

/** The client may read its file at any moment, and must never find half of it. */
async function replaceFile(file: string, content: Buffer, mode: number): Promise<void> {
  const draft = `${file}.${process.pid}.tmp`;
  await mkdir(nodePath.dirname(file), { recursive: true });
  try {
    await writeFile(draft, content, { mode });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
