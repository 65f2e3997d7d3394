import { clip, GatewayError, pace, withLineFeeds, type Splice } from '../../../src/sdk';
import { describeNearest } from '../editing/nearest';
import { FileLines } from './file-lines';
import type { Hunk } from './file-patch';

/** The splices that make a file's hunks. Lines of context are only found, never written. */
export async function splicesForHunks(text: string, hunks: readonly Hunk[], name: string): Promise<Splice[]> {
  const file = await FileLines.of(
    text,
    hunks.flatMap((hunk) => [...hunk.anchors, ...oldLines(hunk)]),
  );
  const splices: Splice[] = [];
  let reached = 0;
  let drift = 0;
  for (const [index, hunk] of hunks.entries()) {
    const at = await place(file, hunk, reached, drift, `Hunk ${index + 1} of ${name}`);
    for (const splice of splicesAt(file, hunk, at)) splices.push(splice);
    const length = oldLines(hunk).length;
    // Lines that are only appended leave the rest of the file open to later hunks.
    if (length > 0 || at < file.count) reached = at + length;
    if (hunk.after !== undefined) drift = at - hunk.after;
    await pace();
  }
  return withLastLineEnded(file, splices);
}

function oldLines({ lines }: Hunk): string[] {
  return lines.filter(({ sign }) => sign !== '+').map(({ text }) => text);
}

async function place(file: FileLines, hunk: Hunk, reached: number, drift: number, label: string): Promise<number> {
  let anchored: number | undefined;
  for (const anchor of hunk.anchors) {
    const top = anchored === undefined ? 0 : anchored + 1;
    // An earlier hunk under the same heading has already passed it.
    const passed = top < reached ? await file.findAnchor(anchor, top) : undefined;
    const isOutermost = anchor !== hunk.anchors.at(-1) && passed !== undefined && passed < reached;
    anchored = (isOutermost ? undefined : await file.findAnchor(anchor, Math.max(top, reached))) ?? passed;
    if (anchored === undefined)
      throw await noMatch(file, `${label}: "@@ ${clip(anchor, 200)}" is not in the file.`, [anchor]);
  }

  const old = oldLines(hunk);
  const stated = hunk.after === undefined ? undefined : hunk.after + drift;
  const heading = hunk.heading === undefined ? undefined : await file.findAnchor(hunk.heading, 0);
  if (old.length === 0) {
    if (stated === undefined) anchored ??= heading;
    const at = hunk.atEnd ? file.count : anchored === undefined ? (stated ?? file.count) : anchored + 1;
    return Math.min(file.count, Math.max(at, reached));
  }
  // The anchor's own line counts, since a hunk often repeats it as its first.
  const from = Math.max(reached, anchored ?? 0, hunk.atEnd ? file.count - old.length : 0);
  const at = await file.find(old, from, stated);
  // Line numbers are often guessed, so a match above the heading gives way to one under it.
  if (at !== undefined && heading !== undefined && at + old.length <= heading)
    return (await file.find(old, heading, stated)) ?? at;
  if (at !== undefined) return at;
  const earlier = await file.find(old, 0);
  if (earlier === undefined) throw await noMatch(file, `${label} does not match.`, old);
  const rule = hunk.atEnd ? 'at the end of the file' : 'after its "@@" line and the hunk before it';
  throw new GatewayError<'NO_MATCH'>(
    'NO_MATCH',
    `${label} is at line ${earlier + 1}, but must be ${rule}. Put hunks in the file's order.`,
  );
}

async function noMatch({ text }: FileLines, what: string, wanted: readonly string[]): Promise<GatewayError> {
  const nearest = await describeNearest(await withLineFeeds(text), wanted.join('\n'));
  return new GatewayError<'NO_MATCH'>('NO_MATCH', `${what} ${nearest}Copy the context exactly.`);
}

function splicesAt(file: FileLines, hunk: Hunk, at: number): Splice[] {
  const splices: { start: number; end: number; text: string }[] = [];
  let line = at;
  let open: (typeof splices)[number] | undefined;
  for (const { sign, text } of hunk.lines) {
    if (sign === ' ') open = undefined;
    else if (!open) splices.push((open = { start: file.startOf(line), end: file.startOf(line), text: '' }));
    if (sign !== '+') line++;
    if (open && sign === '+') open.text += `${text}\n`;
    else if (open) open.end = file.startOf(line);
  }
  if (open?.text && hunk.finalNewline === false && line === file.count) open.text = open.text.slice(0, -1);
  return splices;
}

/** Lines that are appended must not join a last line that has no line end. */
function withLastLineEnded(file: FileLines, splices: readonly Splice[]): Splice[] {
  const end = file.text.length;
  const isOpen = file.count > 0 && file.endOf(file.count - 1) === end;
  const appended = splices.findIndex(({ start }) => start === end);
  const isReplaced = splices.some((splice) => splice.start < end && splice.end === end);
  return splices.map((splice, index) =>
    isOpen && !isReplaced && index === appended ? { ...splice, text: `\n${splice.text}` } : splice,
  );
}
