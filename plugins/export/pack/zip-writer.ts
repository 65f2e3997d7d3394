import { PassThrough, Readable } from 'node:stream';
import type JSZip from 'jszip';
import { CENTRAL_HEADER, END_RECORD, headerLengthOf, LOCAL_HEADER, TYPE_BITS } from '../zip-format';
import type { Batch, Loaded, Streamed } from './contents';
import type { Member } from './selection';

/** JSZip has no ZIP64, and past these writes a damaged archive with no error. */
export const ZIP_LIMITS = { entries: 0xffff, bytes: 0xffff_fffe } as const;

const DESCRIPTOR_LENGTH = 16;
const UNICODE_FIELD_LENGTH = 9;
const TIME_FIELD_LENGTH = 9;
const DOS_TIME_RANGE = [Date.UTC(1980, 0, 1), Date.UTC(2107, 11, 31)] as const;

/** The most bytes that a member adds to a ZIP. */
export function zipSizeOf({ name, size }: Member): number {
  const nameBytes = Buffer.byteLength(name);
  const named = nameBytes === name.length ? nameBytes : 2 * nameBytes + UNICODE_FIELD_LENGTH;
  return LOCAL_HEADER.length + CENTRAL_HEADER.length + 2 * named + TIME_FIELD_LENGTH + DESCRIPTOR_LENGTH + size;
}

/**
 * A ZIP that lies `start` bytes into its file.
 *
 * JSZip keeps a chain of workers and all the data for every entry until it is done, and slows down as they add up.
 * So it writes one small ZIP for each batch. Their entries go out as they are, and their directories are joined.
 */
export async function* zipChunks(batches: AsyncIterable<Batch>, start: number): AsyncGenerator<Buffer> {
  const { JSZip: Zip } = await import('./jszip');
  const directories: Buffer[] = [];
  let position = start;
  let count = 0;
  for await (const batch of batches) {
    const members = Array.isArray(batch) ? batch.map(({ member }) => member) : [batch.member];
    const tail = yield* Array.isArray(batch) ? zipLoaded(new Zip(), batch) : zipStreamed(new Zip(), batch);
    directories.push(rebase(tail.subarray(0, -END_RECORD.length), position, members));
    position += directoryOffsetIn(tail);
    count += members.length;
  }
  yield* directories;

  const end = Buffer.alloc(END_RECORD.length);
  end.writeUInt32LE(END_RECORD.signature);
  end.writeUInt16LE(count, END_RECORD.entriesOnDisk);
  end.writeUInt16LE(count, END_RECORD.entries);
  end.writeUInt32LE(
    directories.reduce((sum, { length }) => sum + length, 0),
    END_RECORD.directorySize,
  );
  end.writeUInt32LE(position, END_RECORD.directoryOffset);
  yield end;
}

/** Yields the entries, and returns what follows them: the directory and the end record. */
async function* zipLoaded(zip: JSZip, batch: readonly Loaded[]): AsyncGenerator<Buffer, Buffer> {
  for (const { member, content } of batch) zip.file(member.name, content, optionsFor(member));
  const whole = await zip.generateAsync({ type: 'nodebuffer', platform: 'UNIX' });
  yield whole.subarray(0, directoryOffsetIn(whole));
  return whole.subarray(directoryOffsetIn(whole));
}

async function* zipStreamed(zip: JSZip, { member, chunks }: Streamed): AsyncGenerator<Buffer, Buffer> {
  const output = new PassThrough({ objectMode: true, highWaterMark: 2 });
  const fail = (error: Error): void => void output.destroy(error);
  // JSZip loses an error of its input that comes while it is paused.
  const input = Readable.from(chunks, { highWaterMark: 4 }).on('error', fail);
  zip.file(member.name, input, optionsFor(member));
  zip.generateNodeStream({ streamFiles: true, platform: 'UNIX' }).on('error', fail).pipe(output);
  const tail: Buffer[] = [];
  let left: number | undefined;
  try {
    for await (const chunk of output as AsyncIterable<Buffer>) {
      left ??= headerLengthOf(LOCAL_HEADER, chunk, 0) + member.size + DESCRIPTOR_LENGTH;
      if (left > 0) yield chunk.subarray(0, left);
      if (left < chunk.length) tail.push(chunk.subarray(left));
      left = Math.max(0, left - chunk.length);
    }
  } finally {
    input.destroy();
  }
  return Buffer.concat(tail);
}

function optionsFor({ type, mode, mtimeMs }: Member): JSZip.JSZipFileOptions {
  // Readers take a ZIP's time as local, while JSZip writes it in UTC.
  const local = mtimeMs - new Date(mtimeMs).getTimezoneOffset() * 60_000;
  const date = new Date(Math.min(Math.max(local, DOS_TIME_RANGE[0]), DOS_TIME_RANGE[1]));
  return { date, unixPermissions: TYPE_BITS[type] | mode, createFolders: false };
}

function directoryOffsetIn(zip: Buffer): number {
  return zip.readUInt32LE(zip.length - END_RECORD.length + END_RECORD.directoryOffset);
}

/** Makes a batch's offsets count from the start of the whole file, and adds each entry's time to the second, in UTC. */
function rebase(directory: Buffer, shift: number, members: readonly Member[]): Buffer {
  // JSZip moves names like `1` to the front, so the records are not in the members' order.
  const times = new Map(members.map(({ name, mtimeMs }) => [name, Math.floor(mtimeMs / 1000)]));
  const rebased = Buffer.alloc(directory.length + members.length * TIME_FIELD_LENGTH);
  let to = 0;
  for (let from = 0; from < directory.length;) {
    const length = headerLengthOf(CENTRAL_HEADER, directory, from);
    const record = rebased.subarray(to);
    directory.copy(record, 0, from, from + length);
    record.writeUInt32LE(record.readUInt32LE(CENTRAL_HEADER.offset) + shift, CENTRAL_HEADER.offset);
    from += length;
    to += length;

    const nameEnd = CENTRAL_HEADER.length + record.readUInt16LE(CENTRAL_HEADER.nameLength);
    const seconds = times.get(record.toString('utf8', CENTRAL_HEADER.length, nameEnd)) ?? -1;
    if (seconds < 0 || seconds >= 2 ** 31) continue;
    // Info-ZIP's extended timestamp: its id, 5 bytes of data, and a flag for "modification time".
    record.write('UT\x05\x00\x01', length, 'latin1');
    record.writeInt32LE(seconds, length + 5);
    record.writeUInt16LE(length - nameEnd + TIME_FIELD_LENGTH, CENTRAL_HEADER.extraLength);
    to += TIME_FIELD_LENGTH;
  }
  return rebased.subarray(0, to);
}
