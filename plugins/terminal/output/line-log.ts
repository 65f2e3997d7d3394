import { gap, joined, lineEnd, linesOf, type Lines } from './lines';

const BLOCK_BYTES = 128 * 1024;
const encoder = new TextEncoder();

interface Block {
  readonly buffer: Buffer;
  readonly lines: Lines;
}

/** Text that grows at its end. Past `maxBytes` it keeps its first and last halves, and allocates nothing more. */
export class LineLog {
  private readonly blocks: Block[] = [];
  private readonly half: number;
  private dropped = 0;
  private open: Buffer = Buffer.alloc(0);
  private length = 0;
  /** The finished lines in `open`, and where they end. */
  private openLines = 0;
  private finishedLength = 0;
  private sealedLines = 0;
  /** The size of all that was appended, kept or not. */
  totalBytes = 0;

  constructor(maxBytes: number) {
    this.half = Math.ceil(maxBytes / BLOCK_BYTES / 2);
  }

  get heldBytes(): number {
    return this.blocks.length * BLOCK_BYTES + this.open.length;
  }

  get finishedLines(): number {
    return this.sealedLines + this.openLines;
  }

  append(text: string): void {
    for (let rest = text; rest;) {
      this.grow(Math.min(BLOCK_BYTES, this.length + rest.length * 3));
      const { read, written } = encoder.encodeInto(rest, this.open.subarray(this.length));
      this.length += written;
      this.totalBytes += written;
      this.scan();
      rest = rest.slice(read);
      if (rest) this.seal();
    }
  }

  /** Removes and gives the unfinished line, and up to `count` lines before it, for the terminal to redraw. */
  takeBack(count: number): string {
    const all = linesOf(this.open.subarray(0, this.length), 0);
    this.openLines = Math.max(0, this.openLines - count);
    const { text } = all.read(this.openLines, Infinity, Infinity);
    const size = Buffer.byteLength(text);
    this.totalBytes -= size;
    this.finishedLength = this.length -= size;
    return text;
  }

  /** The lines as they are now, followed by `more`. Valid until the next change. */
  view(more = ''): Lines {
    const sealed = this.blocks.map(({ lines }) => lines);
    const unfinished = Buffer.concat([this.open.subarray(this.finishedLength, this.length), Buffer.from(more)]);
    return joined([
      ...sealed.slice(0, this.half),
      gap(this.dropped),
      ...sealed.slice(this.half),
      linesOf(this.open.subarray(0, this.finishedLength), this.openLines),
      linesOf(unfinished),
    ]);
  }

  private scan(): void {
    // Cut to length, so that a search for a line end does not run on through old bytes.
    const bytes = this.open.subarray(0, this.length);
    let [at, lines] = [this.finishedLength, 0];
    for (let end = lineEnd(bytes, at, bytes.length); end !== -1; end = lineEnd(bytes, at, bytes.length)) {
      at = end;
      lines++;
    }
    this.finishedLength = at;
    this.openLines += lines;
  }

  private grow(size: number): void {
    if (size <= this.open.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.min(BLOCK_BYTES, Math.max(size, this.open.length * 2)));
    this.open.copy(larger, 0, 0, this.length);
    this.open = larger;
  }

  private seal(): void {
    const buffer = this.open;
    this.blocks.push({ buffer, lines: linesOf(buffer.subarray(0, this.finishedLength), this.openLines) });
    const [spare] = this.blocks.length > this.half * 2 ? this.blocks.splice(this.half, 1) : [];
    this.dropped += spare?.lines.count ?? 0;
    this.open = spare?.buffer ?? Buffer.allocUnsafeSlow(BLOCK_BYTES);
    this.length = buffer.copy(this.open, 0, this.finishedLength, this.length);
    this.sealedLines += this.openLines;
    this.openLines = this.finishedLength = 0;
  }
}
