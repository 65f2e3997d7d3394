import {
  Editor,
  FileSystem,
  inject,
  MAX_TEXT_BYTES,
  service,
  Text,
  versionOf,
  type Call,
  type FileText,
  type Located,
  type OpenFile,
} from '../../../src/sdk';
import type { Excerpt } from './excerpt';
import { LargeFile } from './large-file';
import { LinePage, type LineRequest, type Lines } from './line-page';
import { findLastLines, findLine, scannable, type LineStart, type Scannable } from './line-search';

/** Up to this size a file is read whole, so that its lines can be counted. */
const MAX_WHOLE_BYTES = 8 * 1024 * 1024;
const PIECE_LENGTH = 32 * 1024;
const MAX_BOOKMARKS = 16;

type Request = LineRequest & { readonly encoding?: string | undefined };
type Limits = Pick<Call, 'budget' | 'signal'>;

/** What one way of reading found. `text` is all of the file's if `lines` are. */
interface Reading extends FileText {
  readonly lines: Lines;
  readonly totalLines: number | null;
  readonly binary: boolean;
}

/** Reads some lines of a file of any size, as the user sees it. */
@service()
export class TextReader {
  /** Where the last read of a large file began, so that paging through it does not scan from the top each time. */
  private readonly bookmarks = new Map<string, LineStart>();

  constructor(
    @inject(FileSystem) private readonly files: FileSystem,
    @inject(Editor) private readonly editor: Editor,
    private readonly text: Text,
  ) {}

  async read(path: Located, request: Request, limits: Limits): Promise<Excerpt> {
    const file = await this.files.open(path.resource);
    try {
      const { size, mtimeMs } = file.stat;
      const { lines, totalLines, text, encoding, dirty, lossless, binary } =
        size <= MAX_WHOLE_BYTES || this.editor.document(path.resource)?.dirty
          ? await readWhole(await this.text.readOpen(file, path, request), request, limits)
          : await this.readPart(file, path, request, limits);
      const { content, ...slice } = lines;
      const whole = !slice.truncated && !request.character && (slice.returnedLineStart === 1 || totalLines === 0);
      return {
        content,
        encoding: encoding.name,
        editable: lossless && !binary && size <= MAX_TEXT_BYTES,
        binary,
        lossless,
        version: whole && lossless ? versionOf(text) : null,
        dirty,
        file: { path: path.relative, size, mtime: new Date(mtimeMs).toJSON() },
        slice: { offset: request.offset, limit: request.limit, totalLines, ...slice },
      };
    } finally {
      // After the answer has gone: waking a thread to close it would cost a small read a fifth of its time on the disk.
      setImmediate(() => void file.close().catch(() => undefined));
    }
  }

  private async readPart(file: OpenFile, path: Located, request: Request, limits: Limits): Promise<Reading> {
    const source = await LargeFile.of(file, request.encoding, limits.signal);
    const { offset } = request;
    const key = [path.resource, file.stat.size, file.stat.mtimeMs, source.encoding.name].join('\0');
    const start = await (offset < 0 ? findLastLines(source, -offset) : this.findByBookmark(source, offset, key));
    const page = new LinePage({ ...request, offset: start.line }, limits.budget, source.lineEnd);
    let text = '';
    if (start.line >= offset) {
      for await (const piece of source.textFrom(start.position)) {
        page.add(piece);
        if (page.full) break;
        if (!request.character) text += piece;
      }
    }
    const lines = page.finish();
    const totalLines = lines.truncated || start.line < 0 ? null : (lines.returnedLineEnd ?? start.line);
    const { encoding, binary } = source;
    return { lines, totalLines, text, encoding, binary, dirty: false, lossless: !lines.content.includes('\ufffd') };
  }

  private async findByBookmark(source: Scannable, line: number, key: string): Promise<LineStart> {
    const known = this.bookmarks.get(key);
    const start = await findLine(source, line, known && known.line <= line ? known : undefined);
    if (this.bookmarks.size >= MAX_BOOKMARKS) this.bookmarks.clear();
    this.bookmarks.set(key, start);
    return start;
  }
}

async function readWhole(read: FileText, request: Request, { budget }: Limits): Promise<Reading> {
  const { text } = read;
  const source = scannable(text);
  const totalLines = text === '' ? 0 : (await findLine(source, Infinity)).line;
  const offset = request.offset > 0 ? request.offset : Math.max(1, totalLines + 1 + request.offset);
  const page = new LinePage({ ...request, offset }, budget, source.newline);
  let from = offset > totalLines ? text.length : (await findLine(source, offset)).position;
  while (from < text.length && !page.full) {
    // A piece does not end between the halves of a character.
    const to = from + PIECE_LENGTH + ((text.codePointAt(from + PIECE_LENGTH - 1) ?? 0) > 0xffff ? 1 : 0);
    page.add(await source.scan(from, to));
    from = to;
  }
  return { ...read, lines: page.finish(), totalLines, binary: text.includes('\0') };
}
