/** Some consecutive lines, each with its line end if it has one. */
export interface Span {
  readonly text: string;
  readonly count: number;
}

/** Text that can be read by line. */
export interface Lines {
  readonly count: number;
  /** Reads from the line with index `from`, as far as both limits allow. That may be nothing. */
  read(from: number, maxLines: number, maxBytes: number): Span;
}

/** A longer line counts as several, so that an offset can point into it. */
const MAX_LINE_BYTES = 4096;

/** Where the line that starts at `start` ends, or -1 if it is not finished before `end`. */
export function lineEnd(bytes: Uint8Array, start: number, end: number): number {
  const stop = Math.min(end, start + MAX_LINE_BYTES);
  // A call to indexOf costs more than looking at a short line.
  const near = Math.min(stop, start + 24);
  for (let at = start; at < near; at++) if (bytes[at] === 10) return at + 1;
  const found = near < stop ? bytes.indexOf(10, near) : -1;
  if (found !== -1 && found < stop) return found + 1;
  if (stop === end) return -1;
  let cut = stop;
  while (((bytes[cut] ?? 0) & 0xc0) === 0x80) cut--;
  return cut;
}

/** The lines of some UTF-8. Give `count` if it is known. */
export function linesOf(bytes: Buffer, count?: number): Lines {
  const walk = (start: number, maxLines: number, maxBytes: number): { end: number; lines: number } => {
    let end = start;
    let lines = 0;
    for (; end < bytes.length && lines < maxLines; lines++) {
      const found = lineEnd(bytes, end, bytes.length);
      const next = found === -1 ? bytes.length : found;
      if (next - start > maxBytes) break;
      end = next;
    }
    return { end, lines };
  };
  return {
    count: count ?? walk(0, Infinity, Infinity).lines,
    read(from, maxLines, maxBytes) {
      const start = walk(0, from, Infinity).end;
      const { end, lines } = walk(start, maxLines, maxBytes);
      return { text: bytes.toString('utf8', start, end), count: lines };
    },
  };
}

/** Stands for lines that were let go. They keep their numbers, and read as one note. */
export function gap(count: number): Lines {
  return {
    count,
    read(from, _maxLines, maxBytes) {
      const text = `[… ${count - from} lines are no longer kept …]\n`;
      return Buffer.byteLength(text) > maxBytes ? { text: '', count: 0 } : { text, count: count - from };
    },
  };
}

/** Several texts as one. */
export function joined(parts: readonly Lines[]): Lines {
  return {
    count: parts.reduce((sum, part) => sum + part.count, 0),
    read(from, maxLines, maxBytes) {
      let [text, count, room, skip] = ['', 0, maxBytes, from];
      for (const part of parts) {
        if (count >= maxLines) break;
        if (skip < part.count) {
          const span = part.read(skip, maxLines - count, room);
          text += span.text;
          count += span.count;
          room -= Buffer.byteLength(span.text);
          if (skip + span.count < part.count) break;
        }
        skip = Math.max(0, skip - part.count);
      }
      return { text, count };
    },
  };
}

/** The last lines that fit in `maxBytes`, from the index `from` at the earliest. */
export function lastLines(lines: Lines, from: number, maxBytes: number): Span {
  let [start, room] = [lines.count, maxBytes];
  // Steps back grow while they fit, and shrink when they do not.
  for (let step = 64; step > 0 && start > from;) {
    step = Math.min(step, start - from);
    const { text, count } = lines.read(start - step, step, room);
    if (count < step) step = Math.floor(step / 4) || Number(step > 1);
    else [start, room, step] = [start - step, room - Buffer.byteLength(text), step * 2];
  }
  return lines.read(start, Infinity, maxBytes);
}
