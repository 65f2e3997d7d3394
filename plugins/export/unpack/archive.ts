import { GatewayError } from '../../../src/sdk';

export const MAX_ENTRIES = 1_000_000;

export interface ArchiveEntry {
  /** As the archive has it, with `/` between names. It is not checked. */
  readonly name: string;
  readonly type: 'file' | 'directory' | 'symlink' | 'hardlink' | 'other';
  /** What the archive declares. */
  readonly size: number;
  readonly mode?: number;
  readonly mtimeMs?: number;
  /** Of a link. */
  readonly target?: string;
  /** Exactly `size` bytes, or a failure. It must be read before the next entry is asked for, or not at all. */
  content(): AsyncIterable<Buffer>;
}

/** Goes through an archive from its start. */
export type ArchiveReader = () => AsyncIterable<ArchiveEntry>;

/** Gives the text of a name whose encoding the archive does not state. */
export type NameDecoder = (bytes: Buffer) => string;

export function damaged(what: string): GatewayError<'BAD_ARCHIVE'> {
  return new GatewayError<'BAD_ARCHIVE'>(
    'BAD_ARCHIVE',
    `The archive is damaged or cut short: ${what}. Get a whole copy of it.`,
  );
}

export function unsupported(what: string): GatewayError {
  return new GatewayError('UNSUPPORTED', `${what}. Extract it with another program.`);
}

export function tooManyEntries(): GatewayError {
  return new GatewayError('TOO_LARGE', 'The archive is over the limit of 1,000,000 entries. Use another program.');
}

/** Joins a few small chunks. Node's own `buffer()` goes through a Blob, which is slow for many thousands of calls. */
export async function whole(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  const all: Buffer[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return all.length === 1 && all[0] ? all[0] : Buffer.concat(all);
}
