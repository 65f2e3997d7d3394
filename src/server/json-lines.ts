import type { Readable } from 'node:stream';

const NEWLINE = 0x0a;
const EDGE_BYTES = 1024;

interface LineLimit {
  readonly bytes: number;
  /** Called in place of the listener, with all that was kept of the line: its two ends. */
  readonly exceeded: (head: string, tail: string) => void;
}

/** Calls back with each line that is not blank. `readline` would also break at U+2028, which JSON leaves unescaped. */
export function onLines(input: Readable, listener: (line: string) => void, limit?: LineLimit): void {
  let parts: Buffer[] = [];
  let length = 0;
  let head: string | undefined;
  const take = (part: Buffer): void => {
    parts.push(part);
    length += part.length;
    if (!limit || length <= limit.bytes) return;
    head ??= Buffer.concat(parts, Math.min(length, EDGE_BYTES)).toString();
    parts = [Buffer.concat(parts.slice(-2)).subarray(-EDGE_BYTES)];
  };
  input.on('data', (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
      take(chunk.subarray(start, end));
      const line = String(parts.length > 1 ? Buffer.concat(parts) : parts[0]);
      if (head !== undefined) limit?.exceeded(head, line);
      else if (/\S/.test(line)) listener(line);
      [parts, length, head] = [[], 0, undefined];
    }
    if (start < chunk.length) take(chunk.subarray(start));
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
