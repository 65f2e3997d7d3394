import { fromLine, onLines, toLine } from '../json-lines';
import { failure, RPC, type Id } from '../mcp/messages';

const MAX_LINE_BYTES = 64 * 1024 * 1024;
const TOO_LARGE = 'TOO_LARGE: The request is over the limit of 64 MiB. Send less in one call.';

// A request's own id stands before or after its params, with no other object between it and that end of the line.
const ID_AT_HEAD = /^\s*\{[^{]*?"id"\s*:\s*(-?\d+|"[^"\\]*")/;
const ID_AT_TAIL = /"id"\s*:\s*(-?\d+|"[^"\\]*")[^}]*\}\s*$/;

/** Calls back with each line of standard input. One over the limit is refused, by its id so that the call ends. */
export function onClientLines(listener: (line: string) => void): void {
  onLines(process.stdin, listener, {
    bytes: MAX_LINE_BYTES,
    exceeded(head, tail) {
      const id = fromLine((ID_AT_HEAD.exec(head) ?? ID_AT_TAIL.exec(tail))?.[1] ?? '') as Id | undefined;
      process.stdout.write(toLine(failure(id ?? null, RPC.invalidRequest, TOO_LARGE)));
    },
  });
}
