import { headingIn, hunkLineOf, rangesIn, type FilePatch, type Hunk, type PatchLines } from './file-patch';
import { startsFile } from './unified-diff';

const HEADER = /^\*\*\* (Add|Delete|Update) File:(.*)$/;
const MOVE = '*** Move to:';
const END = '*** End Patch';
export const BEGIN = '*** Begin Patch';

/** Parses the `*** Begin Patch` format. What stands before and after it, such as a heredoc or a fence, is skipped. */
export function parseBeginPatch(lines: PatchLines): FilePatch[] {
  const files: FilePatch[] = [];
  for (let inside = false; inside || lines.peek() !== undefined;) {
    const line = lines.peek()?.trim();
    const [, verb, name = ''] = HEADER.exec(line ?? '') ?? [];
    if (line === undefined) throw lines.refuse(`"${END}" is missing, so it may be cut short. Send it whole.`);
    if (verb && inside && name.trim()) {
      lines.take();
      files.push(parseFile(lines, verb, name.trim()));
    } else if (line === BEGIN || line === END) inside = lines.take().trim() === BEGIN;
    else if (line === '' || !(inside || verb)) lines.take();
    else
      throw lines.refuse(
        `expected "*** Add File: path", "*** Update File: path" or "*** Delete File: path" after "${BEGIN}".`,
      );
  }
  return files;
}

function parseFile(lines: PatchLines, verb: string, path: string): FilePatch {
  if (verb === 'Delete') return { kind: 'delete', path, hunks: [] };
  if (verb === 'Add') {
    let [content, blanks] = ['', ''];
    while (!endsFile(lines)) {
      const line = lines.peek() ?? '';
      if (line !== '' && !line.startsWith('+')) throw lines.refuse('start each line of a new file with "+".');
      // An empty line belongs to the file only if more of the file follows.
      if (lines.take() === '') blanks += '\n';
      else [content, blanks] = [`${content}${blanks}${line.slice(1)}\n`, ''];
    }
    return { kind: 'add', path, content };
  }
  const moveTo = lines.peek()?.trim().startsWith(MOVE) ? lines.take().trim().slice(MOVE.length).trim() : undefined;
  // Models that know both formats name the file again, as a unified diff would.
  if (startsFile(lines) && lines.peek(1)?.endsWith(moveTo ?? path)) {
    lines.take();
    lines.take();
  }
  const hunks: Hunk[] = [];
  while (!endsFile(lines)) {
    if (lines.peek() === '') lines.take();
    else hunks.push(parseHunk(lines));
  }
  if (moveTo === '' || (hunks.length === 0 && !moveTo))
    throw lines.refuse(`the update of ${path} changes nothing. Add a hunk.`);
  return { kind: 'update', path, hunks, moveTo };
}

function parseHunk(lines: PatchLines): Hunk {
  const hunk: Hunk = { anchors: [], lines: [] };
  while (lines.peek()?.startsWith('@@')) {
    const header = lines.take();
    const anchor = header
      .slice(2)
      .replace(/ @@\s*$/, '')
      .trim();
    hunk.after = rangesIn(header)?.after;
    if (hunk.after !== undefined) hunk.heading = headingIn(header);
    else if (anchor) hunk.anchors.push(anchor);
  }
  let blanks = 0;
  while (!endsFile(lines) && !lines.peek()?.startsWith('@@') && !hunk.atEnd) {
    const text = lines.peek() ?? '';
    const line = hunkLineOf(text);
    if (text.trimEnd() === '*** End of File') hunk.atEnd = true;
    else if (text.startsWith('\\ ')) hunk.finalNewline = hunk.lines.at(-1)?.sign === '-';
    else if (line) {
      hunk.lines.push(line);
      blanks = text === '' ? blanks + 1 : 0;
    } else throw lines.refuse('start each line of a hunk with a space, "-" or "+".');
    lines.take();
  }
  // Empty lines after a hunk only set it off from what follows.
  if (!hunk.atEnd) hunk.lines.length -= blanks;
  if (hunk.lines.length === 0) throw lines.refuse('the hunk before this has no lines. Add them, or remove its "@@".');
  return hunk;
}

/** A marker may be indented, but then it could also be a line of context: it is one if a hunk goes on after it. */
function endsFile(lines: PatchLines): boolean {
  const line = lines.peek();
  if (line === undefined) return true;
  if (line.trim() !== END && !HEADER.test(line.trim())) return false;
  if (!line.startsWith(' ')) return true;
  const next = lines.peek(1) ?? '';
  if (line.includes('*** Add File:')) return !/^[ -]/.test(next) || HEADER.test(next.trim());
  if (line.includes('*** Update File:')) return next.startsWith('@@') || next.trim().startsWith(MOVE);
  return line.trim() === END ? !/^([ +*-]|@@)/.test(next) : next.trim().startsWith('*** ');
}
