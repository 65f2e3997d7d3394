import type { OpenFile } from '../../../src/sdk';
import { damaged } from './archive';

const WINDOW_BYTES = 512 * 1024;

/** Reads a file through a buffer, so that thousands of small entries do not each cost a request to the disk. */
export class ByteWindow {
  private start = 0;
  private bytes: Buffer = Buffer.alloc(0);

  constructor(private readonly file: OpenFile) {}

  async read(position: number, length: number): Promise<Buffer> {
    if (position < 0 || position + length > this.file.stat.size) throw damaged('it ends in the middle of an entry');
    if (position < this.start || position + length > this.start + this.bytes.length) {
      this.bytes = await this.file.read(position, Math.max(length, WINDOW_BYTES));
      this.start = position;
      if (this.bytes.length < length) throw damaged('it shrank while it was read');
    }
    return this.bytes.subarray(position - this.start, position - this.start + length);
  }

  async *chunks(position: number, length: number): AsyncGenerator<Buffer> {
    for (let done = 0; done < length; done += WINDOW_BYTES) {
      yield await this.read(position + done, Math.min(WINDOW_BYTES, length - done));
    }
  }
}
