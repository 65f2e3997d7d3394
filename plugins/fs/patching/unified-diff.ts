import { GatewayError } from '../../../src/sdk';
import { headingIn, hunkLineOf, rangesIn, type FilePatch, type Hunk, type PatchLines } from './file-patch';

const GIT = 'diff --git ';
const NO_FILE = '/dev/null';
const GIT_FIELD =
  /^(old mode|new mode|new file mode|deleted file mode|(?:rename|copy) (?:from|to)|index|(?:dis)?similarity index) (.*)$/;
const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Parses the output of `diff -u` or `git diff`. Line counts may be missing or wrong, as models write them. */
export function parseUnifiedDiff(lines: PatchLines): FilePatch[] {
  const files: FilePatch[] = [];
  let afterHunks = false;
  for (let line = lines.peek(); line !== undefined; line = lines.peek()) {
    if (line.startsWith(GIT) || startsFile(lines)) {
      files.push(parseFile(lines));
      afterHunks = true;
      continue;
    }
    if (line.startsWith('Binary files ')) throw unsupported('a binary file', 'write_binary_file');
    if (line === '-- ') afterHunks = false;
    // Prose around a diff is fine, but a changed line that belongs to no hunk would be lost without a word.
    else if (line.startsWith('@@') || (afterHunks && /^[-+]\S|^[-+] {2}|^\+/.test(line))) {
      throw lines.refuse(
        'this is outside any hunk. Name the file with "---" and "+++", and start each line of a hunk with a space, "-" or "+".',
      );
    }
    lines.take();
  }
  return files;
}

export function startsFile(lines: PatchLines): boolean {
  return lines.peek()?.startsWith('--- ') === true && lines.peek(1)?.startsWith('+++ ') === true;
}

function parseFile(lines: PatchLines): FilePatch {
  const gitNames = lines.peek()?.startsWith(GIT) ? lines.take().slice(GIT.length) : undefined;
  const fields = new Map<string, string>();
  for (let found = GIT_FIELD.exec(lines.peek() ?? ''); found; found = GIT_FIELD.exec(lines.peek() ?? '')) {
    fields.set(found[1] ?? '', unquote(found[2] ?? ''));
    lines.take();
  }
  if (/^(Binary files |GIT binary patch)/.test(lines.peek() ?? ''))
    throw unsupported('a binary file', 'write_binary_file');
  if (fields.has('new mode')) throw unsupported("a file's mode", 'the terminal');
  const modes = ['new file mode', 'deleted file mode', 'index'].map((name) => fields.get(name) ?? '');
  if (modes.some((mode) => /(^| )1[26]0000$/.test(mode))) throw unsupported('a link or a submodule', 'the terminal');

  // Without the two lines of names, git gives one name twice.
  const twice = gitNames ? [gitNames.slice(0, gitNames.length / 2), gitNames.slice(gitNames.length / 2 + 1)] : [];
  const named = startsFile(lines) ? [lines.take(), lines.take()].map((line) => line.slice(4)) : twice;
  const [from = '', to = ''] = withoutPrefixes(named.map((name) => unquote(name.split('\t')[0]?.trim() ?? '')));
  const hunks: Hunk[] = [];
  let content = '';
  while (lines.peek()?.startsWith('@@')) hunks.push(parseHunk(lines, (line) => (content += `${line}\n`)));

  if (from === NO_FILE || fields.has('new file mode')) {
    if (hunks.some((hunk) => hunk.lines.some(({ sign }) => sign !== '+'))) {
      throw lines.refuse(`${to} is new, so start each of its lines with "+".`);
    }
    const mode = fields.get('new file mode') === '100755' ? 0o755 : undefined;
    return {
      kind: 'add',
      path: to,
      content: hunks.at(-1)?.finalNewline === false ? content.slice(0, -1) : content,
      mode,
    };
  }
  if (to === NO_FILE || fields.has('deleted file mode')) return { kind: 'delete', path: from, hunks };
  const [moveTo, copyTo] = [fields.get('rename to'), fields.get('copy to')];
  if (copyTo) return { kind: 'copy', path: fields.get('copy from') ?? from, copyTo, hunks };
  if (moveTo) return { kind: 'update', path: fields.get('rename from') ?? from, moveTo, hunks };
  if (hunks.length === 0) throw lines.refuse(`expected a hunk for ${to}, starting with "@@".`);
  return { kind: 'update', path: to, hunks };
}

/** `onAdded` gets each added line with the CR that it may end in. */
function parseHunk(lines: PatchLines, onAdded: (line: string) => void): Hunk {
  const header = lines.take();
  const ranges = rangesIn(header);
  const hunk: Hunk = { anchors: [], lines: [], after: ranges?.after, heading: headingIn(header) };
  let { old = -1, fresh = -1 } = ranges ?? {};
  let blanks = 0;
  for (let text = lines.peek(); text !== undefined; text = lines.peek()) {
    // A removed "-- x" and an added "++ y" look like the next file's names. Only the counts can tell.
    const isNextFile = startsFile(lines) && (lines.peek(2)?.startsWith('@@') ? old !== 1 || fresh !== 1 : old <= 0);
    if (isNextFile || (text === '-- ' && old === 0 && fresh === 0)) break;
    const line = hunkLineOf(text);
    if (text.startsWith('\\')) {
      hunk.finalNewline = hunk.lines.at(-1)?.sign === '-';
      hunk.atEnd = true;
    } else if (line) {
      blanks = text === '' && old <= 0 ? blanks + 1 : 0;
      hunk.lines.push(line);
      if (line.sign === '+') onAdded(text.slice(1));
      else old--;
      if (line.sign !== '-') fresh--;
    } else if (/^(@@|diff |Index: |Only in |```)/.test(text) || (old <= 0 && fresh <= 0 && !goesOn(lines))) break;
    else throw lines.refuse('start each line of a hunk with a space, "-" or "+".');
    lines.take();
  }
  hunk.lines.length -= blanks;
  if (hunk.lines.length === 0) throw lines.refuse('the hunk before this has no lines. Add them, or remove its "@@".');
  return hunk;
}

/** Whether the line after the next one still looks like part of a hunk. */
function goesOn(lines: PatchLines): boolean {
  return /^[ +-]/.test(lines.peek(1) ?? '') && !lines.peek(1)?.startsWith('--- ');
}

/** Takes off git's `a/` and `b/`, but not a real folder's name, which both sides would have. */
function withoutPrefixes([from = '', to = '']: readonly string[]): string[] {
  const isPrefixed = (from === NO_FILE || /^[aciow]\//.test(from)) && (to === NO_FILE || /^[bciow]\//.test(to));
  return [from, to].map((name) => (isPrefixed && from !== to && name !== NO_FILE ? name.slice(2) : name));
}

/** Git quotes unusual names as C does, with their UTF-8 bytes in octal. */
function unquote(name: string): string {
  if (!/^".*"$/.test(name)) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}

function unsupported(what: string, tool: string): GatewayError {
  return new GatewayError(
    'UNSUPPORTED',
    `The patch changes ${what}, which apply_patch cannot do. Take that part out, and use ${tool} for it.`,
  );
}
