import { pageOutput, withFooter, z } from '../../../src/sdk';
import { withCutNotice } from './line-page';

/** The fields that say which lines a result holds, and how to go on. */
export const linesOutput = {
  returnedLineStart: z.number().nullable().describe('Negative when counted from the end of a file over 8 MiB'),
  returnedLineEnd: z.number().nullable(),
  ...pageOutput,
  nextCharacter: z.number().nullable().describe('After a cut line: the `character` to pass with `nextOffset`'),
};

export const excerptOutput = z.object({
  content: z.string().describe("Without line numbers it is the exact text, with the file's own line ends"),
  encoding: z.string().describe('Detected, unless the call named it'),
  editable: z.boolean().describe('Whether the file suits editing: not binary, lossless, and at most 64 MiB'),
  binary: z.boolean().describe('Whether it holds NUL characters'),
  lossless: z.boolean().describe('False if bytes that are not valid in the encoding are shown as U+FFFD'),
  version: z.string().nullable().describe('For `ifVersion`. Only a whole, lossless read has one'),
  dirty: z.boolean().describe("Whether this is the editor's unsaved text"),
  file: z.object({ path: z.string(), size: z.number(), mtime: z.string().nullable() }).describe('As on the disk'),
  slice: z.object({
    offset: z.number(),
    limit: z.number(),
    totalLines: z.number().nullable().describe('May be null for a file over 8 MiB'),
    ...linesOutput,
  }),
});

export type Excerpt = z.output<typeof excerptOutput>;

/** An excerpt as a model reads it. The footer holds only what is out of the ordinary. */
export function excerptText({ content, encoding, binary, lossless, version, dirty, slice }: Excerpt): string {
  const { totalLines, returnedLineStart, truncated, nextOffset, nextCharacter } = slice;
  const nothing = totalLines === 0 ? '(The file is empty.)' : '(The offset is past the last line.)';
  return withFooter(returnedLineStart === null ? nothing : withCutNotice(content, slice), {
    totalLines: version === null ? totalLines : null,
    truncated: truncated || null,
    nextOffset,
    nextCharacter,
    encoding: encoding === 'utf-8' ? null : encoding,
    binary: binary || null,
    lossless: lossless ? null : false,
    dirty: dirty || null,
    version,
  });
}
