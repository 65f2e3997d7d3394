import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import type { Entry, RandomAccessReader } from 'yauzl';
import { GatewayError, messageOf, type OpenFile } from '../../../src/sdk';
import { END_RECORD, headerLengthOf, LOCAL_HEADER, TYPE_BITS } from '../zip-format';
import {
  damaged,
  MAX_ENTRIES,
  tooManyEntries,
  unsupported,
  whole,
  type ArchiveEntry,
  type ArchiveReader,
  type NameDecoder,
} from './archive';
import { ByteWindow } from './byte-window';
import { decompress, ZLIB_OPTIONS } from './decompress';

const ZIP64_LOCATOR = { signature: 0x07064b50, length: 20, recordOffset: 8 } as const;
const ZIP64_RECORD_LENGTH = 56;
/** The longest comment, and the zeros that some programs pad a ZIP with. */
const TAIL_BYTES = 128 * 1024;
const UTF8_FLAG = 0x800;
const UNICODE_NAME_FIELD = 0x7075;
const UNIX_HOSTS = [3, 19];
const DEFLATED = 8;
/** Inflating this much takes about a millisecond, which is less than setting up a stream for it. */
const INFLATE_AT_ONCE_BYTES = 256 * 1024;
const MAX_TARGET_BYTES = 4096;

/** Where a ZIP lies in its file. */
interface Extent {
  /** What its offsets count from: past 0 if it was appended to a picture as it was. */
  readonly start: number;
  readonly end: number;
}

/** Undefined if the file does not end as a ZIP does. */
export async function zipReader(file: OpenFile, decodeName: NameDecoder): Promise<ArchiveReader | undefined> {
  const extent = await extentOf(file);
  if (!extent) return undefined;
  const { default: yauzl } = await import('yauzl');

  const readerOver = (window: ByteWindow): RandomAccessReader =>
    new (class extends yauzl.RandomAccessReader {
      override read(...[into, at, length, position, done]: Parameters<RandomAccessReader['read']>): void {
        window
          .read(extent.start + position, length)
          .then((bytes) => {
            bytes.copy(into, at);
            done(null);
          })
          .catch(done);
      }
    })();

  function nameOf({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: Entry): string {
    const stated = (flags & UTF8_FLAG) !== 0 || extraFields.some(({ id }) => id === UNICODE_NAME_FIELD);
    return stated ? yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, true) : decodeName(fileNameRaw);
  }

  return async function* entries() {
    const data = new ByteWindow(file);
    try {
      const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
      const size = extent.end - extent.start;
      const zip = await yauzl.fromRandomAccessReaderPromise(readerOver(new ByteWindow(file)), size, options);
      if (zip.entryCount > MAX_ENTRIES) throw tooManyEntries();
      for await (const entry of zip.eachEntry()) yield await describe(entry, nameOf(entry), data, extent);
    } catch (error) {
      if (error instanceof GatewayError) throw error;
      if (/encryption|multi-disk/.test(messageOf(error))) throw unsupported(`In this ZIP, ${messageOf(error)}`);
      throw damaged(messageOf(error));
    }
  };
}

async function extentOf(file: OpenFile): Promise<Extent | undefined> {
  const tailStart = Math.max(0, file.stat.size - TAIL_BYTES);
  const tail = await file.read(tailStart, TAIL_BYTES);
  const startsAsZip = (await file.read(0, 4)).toString('latin1') === 'PK\x03\x04';
  const contentEnd = tail.findLastIndex((byte) => byte !== 0) + 1;
  for (let at = tail.length - END_RECORD.length; at >= 0; at--) {
    if (tail.readUInt32LE(at) !== END_RECORD.signature) continue;
    const end = at + END_RECORD.length + tail.readUInt16LE(at + END_RECORD.commentLength);
    if (end < contentEnd || end > tail.length) continue;
    const locator = at - ZIP64_LOCATOR.length;
    const [found, recorded] =
      locator >= 0 && tail.readUInt32LE(locator) === ZIP64_LOCATOR.signature
        ? [locator - ZIP64_RECORD_LENGTH, Number(tail.readBigUInt64LE(locator + ZIP64_LOCATOR.recordOffset))]
        : [at - tail.readUInt32LE(at + END_RECORD.directorySize), tail.readUInt32LE(at + END_RECORD.directoryOffset)];
    const start = tailStart + found - recorded;
    // A ZIP that was cut short can end in another one that it held.
    if (start < 0 || (start > 0 && startsAsZip)) break;
    return { start, end: tailStart + end };
  }
  if (startsAsZip) throw damaged('its list of entries is missing');
  return undefined;
}

async function describe(entry: Entry, given: string, data: ByteWindow, extent: Extent): Promise<ArchiveEntry> {
  if (entry.isEncrypted()) throw unsupported(`The archive is encrypted (${given} needs a password)`);
  if (!entry.canDecodeFileData()) {
    throw unsupported(`${given} is packed by method ${entry.compressionMethod}; only store and deflate are read`);
  }
  const unixMode = UNIX_HOSTS.includes(entry.versionMadeBy >> 8) ? entry.externalFileAttributes >>> 16 : 0;
  const typeBits = unixMode & TYPE_BITS.mask;
  // Windows programs write backslashes between names. In a name that came from a Unix disk, one is just a character.
  const name = typeBits === 0 ? given.replaceAll('\\', '/') : given;
  const size = entry.uncompressedSize;
  const common = {
    name,
    size,
    mode: unixMode === 0 ? undefined : unixMode,
    mtimeMs: entry.getLastModDate().getTime(),
    content: () => checked(entry, name, contentOf(entry, data, extent)),
  };
  if (name.endsWith('/') || typeBits === TYPE_BITS.directory) return { ...common, type: 'directory' };
  if (typeBits !== TYPE_BITS.symlink) return { ...common, type: 'file' };
  if (size > MAX_TARGET_BYTES) throw damaged(`the link ${name} has a target of ${size} bytes`);
  return { ...common, type: 'symlink', target: (await whole(common.content())).toString() };
}

/** Not yauzl's own stream: its five layers for each entry cost more than writing the file, and check no CRC. */
async function* contentOf(entry: Entry, data: ByteWindow, { start }: Extent): AsyncGenerator<Buffer> {
  const { compressedSize, uncompressedSize, compressionMethod } = entry;
  const at = start + entry.relativeOffsetOfLocalHeader;
  const header = await data.read(at, LOCAL_HEADER.length);
  if (header.readUInt32LE() !== LOCAL_HEADER.signature) throw damaged('an entry is not where its list says');
  const position = at + headerLengthOf(LOCAL_HEADER, header, 0);
  if (compressionMethod !== DEFLATED || compressedSize === 0) yield* data.chunks(position, compressedSize);
  else if (Math.max(compressedSize, uncompressedSize) > INFLATE_AT_ONCE_BYTES) {
    yield* decompress(data.chunks(position, compressedSize), createInflateRaw(ZLIB_OPTIONS));
  } else yield inflateRawSync(await data.read(position, compressedSize), { maxOutputLength: uncompressedSize + 1 });
}

async function* checked(entry: Entry, name: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const overflow = (): Error => damaged(`${name} is larger than the ${entry.uncompressedSize} bytes that it declares`);
  let size = 0;
  let checksum = 0;
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > entry.uncompressedSize) throw overflow();
      if (chunk.length > 0) checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof GatewayError) throw error;
    throw error instanceof RangeError ? overflow() : damaged(`${name}: ${messageOf(error)}`);
  }
  if (size < entry.uncompressedSize || checksum !== entry.crc32) throw damaged(`${name} does not match its checksum`);
}
