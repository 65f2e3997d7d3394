import type { Readable } from 'node:stream';

const NEWLINE = 0x0a;

/** Calls back with each line that is not blank. `readline` would also break at U+2028, which JSON leaves unescaped. */
export function onLines(input: Readable, listener: (line: string) => void): void {
  let earlier: Buffer[] = [];
  input.on('data', (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
      const last = chunk.subarray(start, end);
      const line = (earlier.length > 0 ? Buffer.concat([...earlier, last]) : last).toString();
      earlier = [];
      if (/\S/.test(line)) listener(line);
    }
    if (start < chunk.length) earlier.push(chunk.subarray(start));
  });
}

export function toLine(message: unknown): string {
  return `${JSON.stringify(message)}\n`;
}

/** Undefined if the text is not JSON. */
export function fromLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
