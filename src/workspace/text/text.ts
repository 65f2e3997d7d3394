import { createHash, type Hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { Editor } from '../../ports/editor';
import { GatewayError } from '../../ports/errors';
import { FileSystem, type OpenFile } from '../../ports/file-system';
import { inject, service } from '../../ports/token';
import type { Located } from '../paths';
import { decodeInSlices, detectEncoding, isLossless, type Encoding } from './encoding';

/** The largest file that is read whole, to edit or to parse. */
export const MAX_TEXT_BYTES = 64 * 1024 * 1024;

const HASHED_AT_ONCE = 1024 * 1024;

export interface FileText {
  /** With the file's own line ends, and no byte order mark. */
  readonly text: string;
  readonly encoding: Encoding;
  /** Whether `text` is the editor's unsaved text. */
  readonly dirty: boolean;
  /** False if some bytes are not valid in the encoding, and stand in `text` as U+FFFD. */
  readonly lossless: boolean;
}

/** Stands for a file's text in `version` and `ifVersion`. */
export function versionOf(text: string): string {
  return versionFrom(createHash('sha1').update(text));
}

/** `versionOf` for a text of any length: other work gets its turn between slices. */
export async function versionInSlices(text: string): Promise<string> {
  const hash = createHash('sha1');
  for (let from = 0, to = 0; from < text.length; from = to) {
    if (from > 0) await setImmediate();
    // The halves of a character would each be hashed as U+FFFD.
    to += HASHED_AT_ONCE + Number((text.codePointAt(from + HASHED_AT_ONCE - 1) ?? 0) > 0xffff);
    hash.update(text.slice(from, to));
  }
  return versionFrom(hash);
}

function versionFrom(hash: Hash): string {
  return hash.digest('hex').slice(0, 10);
}

/** A file's text as the user sees it: unsaved text if the editor has any, else the disk's. */
@service()
export class Text {
  constructor(
    @inject(FileSystem) private readonly files: FileSystem,
    @inject(Editor) private readonly editor: Editor,
  ) {}

  async read(path: Located, options: { encoding?: string } = {}): Promise<FileText> {
    const file = await this.files.open(path.resource);
    try {
      return await this.readOpen(file, path, options);
    } finally {
      await file.close();
    }
  }

  /** `read`, for a caller that has the file open. */
  async readOpen(file: OpenFile, path: Located, options: { encoding?: string } = {}): Promise<FileText> {
    if (file.stat.size > MAX_TEXT_BYTES) {
      throw new GatewayError(
        'TOO_LARGE',
        `${path.relative} is over the limit of 64 MiB. Read parts with read_text_file.`,
      );
    }
    const bytes = await file.read(0, file.stat.size);
    const encoding = detectEncoding(bytes, { given: options.encoding });
    const document = this.editor.document(path.resource);
    if (document?.dirty) return { text: document.text(), encoding, dirty: true, lossless: true };
    const body = bytes.subarray(encoding.bomLength);
    const text = await decodeInSlices(body, encoding);
    return { text, encoding, dirty: false, lossless: isLossless(body, text, encoding) };
  }
}
