import { isAscii } from 'node:buffer';
import { setImmediate } from 'node:timers/promises';
import {
  decode,
  decoderFor,
  detectEncoding,
  encode,
  GatewayError,
  type Encoding,
  type OpenFile,
} from '../../../src/sdk';
import { FIRST_STEP, lineEndOf, type Scannable } from './line-search';

const PIECE_BYTES = 64 * 1024;
const TIME_LIMIT_MS = 45_000;

/** A file that is read in parts. Positions count bytes from the end of its byte order mark. */
export class LargeFile implements Scannable {
  readonly size: number;
  readonly lineEnd: string;
  readonly newline: string;
  readonly binary: boolean;
  encoding: Encoding;
  /** While all is ASCII, any encoding would do. The first other bytes that are read decide. */
  private undecided: boolean;
  private latest: { from: number; bytes: Buffer };
  private reads = 0;
  private readonly deadline = performance.now() + TIME_LIMIT_MS;

  private constructor(
    private readonly file: OpenFile,
    head: Buffer,
    given: string | undefined,
    private readonly signal: AbortSignal,
  ) {
    this.encoding = detectEncoding(head, { whole: false, given });
    this.undecided = given === undefined && this.encoding.name === 'utf-8' && isAscii(head);
    this.size = file.stat.size - this.encoding.bomLength;
    this.latest = { from: 0, bytes: head.subarray(this.encoding.bomLength) };
    const start = decode(this.latest.bytes, this.encoding);
    this.binary = start.includes('\0');
    // The last CR could be half of a CRLF.
    this.lineEnd = lineEndOf(start.slice(0, -1));
    this.newline = Buffer.from(encode(this.lineEnd, this.encoding)).toString('latin1');
  }

  static async of(file: OpenFile, encoding: string | undefined, signal: AbortSignal): Promise<LargeFile> {
    return new LargeFile(file, await file.read(0, FIRST_STEP), encoding, signal);
  }

  async scan(from: number, to: number): Promise<string> {
    this.latest = { from, bytes: await this.read(from, to - from) };
    return this.latest.bytes.toString('latin1');
  }

  /** The text from the start of a line to the end of the file, in pieces. */
  async *textFrom(position: number): AsyncGenerator<string> {
    let decoder = decoderFor(this.encoding);
    for (let from = position; from < this.size;) {
      const bytes = this.held(from) ?? (await this.read(from, Math.min(PIECE_BYTES, this.size - from)));
      if (bytes.length === 0) break;
      if (this.undecided && !isAscii(bytes)) {
        // A look ahead, because this piece may hold too little to judge by.
        const { name } = detectEncoding(await this.read(from, 2 * PIECE_BYTES), { whole: false });
        if (!name.startsWith('utf')) decoder = decoderFor((this.encoding = { name, bomLength: 0 }));
        this.undecided = false;
      }
      yield decoder.write(bytes);
      from += bytes.length;
    }
    yield decoder.end() ?? '';
  }

  /** What the last read already brought from a position on, which saves the commonest calls a trip to the disk. */
  private held(position: number): Buffer | undefined {
    const at = position - this.latest.from;
    return at >= 0 && at < this.latest.bytes.length ? this.latest.bytes.subarray(at, at + PIECE_BYTES) : undefined;
  }

  private async read(from: number, length: number): Promise<Buffer> {
    // A provider's file is in memory, so reading it would never let other work run.
    if (this.reads++ > 0) await setImmediate();
    this.signal.throwIfAborted();
    if (performance.now() > this.deadline) {
      throw new GatewayError(
        'TIMEOUT',
        'That line lies too deep in the file to reach in 45 s. Read an earlier one first.',
      );
    }
    return this.file.read(this.encoding.bomLength + from, length);
  }
}
