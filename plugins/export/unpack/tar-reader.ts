import { createGunzip } from 'node:zlib';
import type { Header } from 'tar';
import type { OpenFile } from '../../../src/sdk';
import { paddingAfter, TAR_BLOCK } from '../tar-format';
import { damaged, unsupported, whole, type ArchiveEntry, type ArchiveReader, type NameDecoder } from './archive';
import { ByteWindow } from './byte-window';
import { decompress, ZLIB_OPTIONS } from './decompress';

const GZIP_SIGNATURE = Buffer.from([0x1f, 0x8b]);
const MAX_META_BYTES = 256 * 1024;
const TYPES: Partial<Record<Header['type'], ArchiveEntry['type']>> = {
  File: 'file',
  OldFile: 'file',
  ContiguousFile: 'file',
  Directory: 'directory',
  GNUDumpDir: 'directory',
  SymbolicLink: 'symlink',
  Link: 'hardlink',
};

/** The bytes of a tar, from front to back. */
interface Tape {
  position: number;
  /** Fails if there are fewer. */
  take(length: number): AsyncIterable<Buffer>;
  skip(length: number): Promise<void> | void;
}

/**
 * Undefined if the file is no tar or tar.gz. The library's parser turns every name into UTF-8, inflates on the main
 * thread and takes a tar that stops between two entries for whole, so only its header decoder is used.
 */
export async function tarReader(
  file: OpenFile,
  decodeName: NameDecoder,
  checkpoint: () => Promise<void>,
): Promise<ArchiveReader | undefined> {
  const { Header } = await import('tar');
  const headerOf = (block: Buffer): Header | undefined => {
    try {
      const header = new Header(block);
      return header.cksumValid || header.nullBlock ? header : undefined;
    } catch {
      return undefined;
    }
  };

  async function* entriesOf(tape: Tape): AsyncGenerator<ArchiveEntry> {
    let extended = new Map<string, Buffer>();
    for (;;) {
      await checkpoint();
      const block = await whole(tape.take(TAR_BLOCK));
      const header = headerOf(block);
      if (!header) throw tape.position === TAR_BLOCK ? noTar() : damaged('a header fails its checksum');
      if (header.nullBlock) return;
      const isMeta = /ExtendedHeader|Long/.test(header.type);
      const size = isMeta ? (header.size ?? 0) : Number(extended.get('size')?.toString() ?? header.size ?? 0);
      if (!Number.isSafeInteger(size) || size < 0 || (isMeta && size > MAX_META_BYTES)) {
        throw damaged('a header gives an impossible size');
      }
      const next = tape.position + size + paddingAfter(size);
      if (isMeta) {
        const body = await whole(tape.take(size));
        if (header.type === 'NextFileHasLongLinkpath') extended.set('linkpath', untilNul(body));
        else if (header.type.includes('Long')) extended.set('path', untilNul(body));
        else if (header.type !== 'GlobalExtendedHeader') readPax(body, extended);
      } else {
        yield { ...describe(header, block, extended, decodeName), size, content: () => tape.take(size) };
        extended = new Map();
      }
      await tape.skip(next - tape.position);
    }
  }

  const first = await file.read(0, TAR_BLOCK);
  if (first.subarray(0, 2).equals(GZIP_SIGNATURE)) {
    return async function* entries() {
      const chunks = decompress(new ByteWindow(file).chunks(0, file.stat.size), createGunzip(ZLIB_OPTIONS));
      try {
        yield* entriesOf(streamTape(chunks, checkpoint));
        // Gzip's checksum comes last.
        while (!(await chunks.next()).done) await checkpoint();
      } finally {
        await chunks.return(undefined);
      }
    };
  }
  return headerOf(first)?.cksumValid ? () => entriesOf(fileTape(new ByteWindow(file))) : undefined;
}

function describe(
  header: Header,
  block: Buffer,
  extended: ReadonlyMap<string, Buffer>,
  decodeName: NameDecoder,
): Omit<ArchiveEntry, 'size' | 'content'> {
  const field = (start: number, length: number): Buffer => untilNul(block.subarray(start, start + length));
  const prefix = block.toString('latin1', 257, 263) === 'ustar\0' ? field(345, 155) : undefined;
  const inHeader = prefix?.length ? Buffer.concat([prefix, Buffer.from('/'), field(0, 100)]) : field(0, 100);
  const name = decodeName(extended.get('path') ?? inHeader);
  if (header.type === 'SparseFile' || [...extended.keys()].some((key) => key.startsWith('GNU.sparse'))) {
    throw unsupported(`${name} is stored as a sparse file`);
  }
  const seconds = Number(extended.get('mtime')?.toString());
  return {
    name,
    type: TYPES[header.type] ?? 'other',
    mode: header.mode,
    mtimeMs: Number.isFinite(seconds) ? seconds * 1000 : header.mtime?.getTime(),
    target: header.type.endsWith('Link') ? decodeName(extended.get('linkpath') ?? field(157, 100)) : undefined,
  };
}

/** Each record is `<its length> <key>=<value>\n`, and a value may hold any byte. */
function readPax(body: Buffer, into: Map<string, Buffer>): void {
  for (let at = 0; at < body.length && body[at] !== 0;) {
    const space = body.indexOf(' ', at);
    const equals = body.indexOf('=', space);
    const end = at + Number(body.toString('latin1', at, space));
    if (!(space > at && equals > space && end > equals && end <= body.length)) throw damaged('a header is malformed');
    into.set(body.toString('latin1', space + 1, equals), body.subarray(equals + 1, end - 1));
    at = end;
  }
}

function noTar(): Error {
  return unsupported('The file is a gzip that holds no tar');
}

function untilNul(bytes: Buffer): Buffer {
  return bytes.includes(0) ? bytes.subarray(0, bytes.indexOf(0)) : bytes;
}

function fileTape(window: ByteWindow): Tape {
  return {
    position: 0,
    take(length) {
      this.position += length;
      return window.chunks(this.position - length, length);
    },
    skip(length) {
      this.position += length;
    },
  };
}

function streamTape(chunks: AsyncIterator<Buffer>, checkpoint: () => Promise<void>): Tape {
  let rest: Buffer = Buffer.alloc(0);
  return {
    position: 0,
    async *take(length) {
      for (const end = this.position + length; this.position < end;) {
        if (rest.length === 0) {
          const next = await chunks.next();
          if (next.done) throw this.position < TAR_BLOCK ? noTar() : damaged('it ends in an entry');
          rest = next.value;
        }
        const chunk = rest.subarray(0, end - this.position);
        rest = rest.subarray(chunk.length);
        this.position += chunk.length;
        yield chunk;
      }
    },
    async skip(length) {
      const skipped = this.take(length)[Symbol.asyncIterator]();
      while (!(await skipped.next()).done) await checkpoint();
    },
  };
}
