const SLICE_UNITS = 256 * 1024;
const encoder = new TextEncoder();

/** A text that ripgrep reads as UTF-8, and the way back from its offsets. No step takes long, however long the text. */
export class Utf8Text {
  /** Where the slices that have been given out end, and which the offsets have not yet passed. */
  private readonly stops: { byte: number; unit: number }[] = [];
  private at = { byte: 0, unit: 0 };

  /** `suffix` goes to ripgrep, but is no part of the text. */
  constructor(
    private readonly text: string,
    private readonly suffix = '',
  ) {}

  async *bytes(): AsyncGenerator<Uint8Array> {
    for (let [byte, unit] = [0, 0]; unit < this.text.length;) {
      const splitsPair = (this.text.codePointAt(unit + SLICE_UNITS - 1) ?? 0) > 0xffff;
      const slice = this.text.slice(unit, unit + SLICE_UNITS + Number(splitsPair));
      const bytes = Buffer.from(slice);
      [byte, unit] = [byte + bytes.length, unit + slice.length];
      this.stops.push({ byte, unit });
      yield await Promise.resolve(bytes);
    }
    if (this.suffix) yield Buffer.from(this.suffix);
  }

  /** The UTF-16 offset for each of a rising series of UTF-8 ones. Undefined inside a character, or past the text. */
  unitAt(byte: number): number | undefined {
    for (let stop = this.stops[0]; stop && stop.byte <= byte; stop = this.stops[0]) {
      this.at = stop;
      this.stops.shift();
    }
    const gap = byte - this.at.byte;
    const ahead = this.text.slice(this.at.unit, this.at.unit + gap + 1);
    const { read, written } = encoder.encodeInto(ahead, Buffer.allocUnsafe(gap));
    this.at = { byte: this.at.byte + written, unit: this.at.unit + read };
    return written === gap ? this.at.unit : undefined;
  }
}
