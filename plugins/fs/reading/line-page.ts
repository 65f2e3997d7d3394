import { clip, type Budget } from '../../../src/sdk';

export interface LineRequest {
  /** The number of the first line. Negative numbers count from the end. */
  readonly offset: number;
  /** How much of the first line to leave out, in UTF-16 units. */
  readonly character?: number | undefined;
  readonly limit: number;
  readonly withLineNumbers: boolean;
}

export interface Lines {
  readonly content: string;
  readonly returnedLineStart: number | null;
  readonly returnedLineEnd: number | null;
  readonly truncated: boolean;
  readonly nextOffset: number | null;
  readonly nextCharacter: number | null;
}

/** How many bytes of a budget a text takes. */
export function costOf(text: string, { format }: Budget): number {
  return format === 'text' ? Buffer.byteLength(text) : Buffer.byteLength(JSON.stringify(text)) - 2;
}

/** Takes whole lines from a flow of text until the limit or the budget is met. Only a first line is ever cut. */
export class LinePage {
  /** Whether text was refused, so that there is no point in adding more. */
  full = false;
  private content = '';
  private count = 0;
  /** The line that is being taken; undefined between lines. */
  private line: string | undefined;
  private toSkip: number;
  private room: number;
  private nextCharacter: number | null = null;

  constructor(
    private readonly request: LineRequest,
    private readonly budget: Budget,
    private readonly newline = '\n',
  ) {
    this.toSkip = request.character ?? 0;
    this.room = budget.bytes;
  }

  add(text: string): void {
    for (let from = 0; from < text.length && !this.full;) {
      const at = text.indexOf(this.newline, from);
      const end = at < 0 ? text.length : at;
      const skipped = this.count === 0 ? Math.min(this.toSkip, end - from) : 0;
      this.toSkip -= skipped;
      if (this.count === this.request.limit) this.full = true;
      else this.take(text.slice(from + skipped, end + 1), at >= 0);
      from = end + 1;
    }
  }

  finish(): Lines {
    if (this.line !== undefined) this.endLine(this.line);
    const { offset } = this.request;
    const last = offset + this.count - 1;
    return {
      content: this.content,
      returnedLineStart: this.count > 0 ? offset : null,
      returnedLineEnd: this.count > 0 ? last : null,
      truncated: this.full,
      nextOffset: this.full ? last + (this.nextCharacter === null ? 1 : 0) : null,
      nextCharacter: this.nextCharacter,
    };
  }

  private take(part: string, endsLine: boolean): void {
    if (this.line === undefined) this.room -= this.label().length;
    const cost = part.length > this.room ? Infinity : costOf(part, this.budget);
    if (cost <= this.room) {
      this.room -= cost;
      this.line = (this.line ?? '') + part;
      if (endsLine) this.endLine(this.line);
      return;
    }
    this.full = true;
    if (this.count > 0) this.line = undefined;
    else {
      this.line = (this.line ?? '') + this.fitting(endsLine ? withoutLineEnd(part) : part);
      this.nextCharacter = (this.request.character ?? 0) + this.line.length;
    }
  }

  private endLine(line: string): void {
    const { withLineNumbers } = this.request;
    this.content += withLineNumbers ? `${this.count > 0 ? '\n' : ''}${this.label()}${withoutLineEnd(line)}` : line;
    this.count++;
    this.line = undefined;
  }

  private label(): string {
    return this.request.withLineNumbers ? `${this.request.offset + this.count}: ` : '';
  }

  private fitting(text: string): string {
    const start = clip(text, this.room);
    const cost = costOf(start, this.budget);
    if (start === '' || cost <= this.room) return start;
    return this.fitting(clip(start, Math.floor((Buffer.byteLength(start) * this.room) / cost)));
  }
}

function withoutLineEnd(line: string): string {
  if (line.endsWith('\r\n')) return line.slice(0, -2);
  return line.endsWith('\n') || line.endsWith('\r') ? line.slice(0, -1) : line;
}

/** Tells a model how to go on after a cut line, which the paging fields alone would leave it to guess. */
export function withCutNotice(content: string, { nextOffset, nextCharacter }: Omit<Lines, 'content'>): string {
  if (nextCharacter === null) return content;
  return `${content}\n(The line is cut. For the rest, pass offset=${String(nextOffset)} character=${nextCharacter}.)`;
}
