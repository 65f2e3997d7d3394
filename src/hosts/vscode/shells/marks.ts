/* eslint-disable no-control-regex -- marks are escape sequences */

/** Where output starts: at `run` for a typed command, and at `start` for a script, which first shows its command. */
export type Opening = 'run' | 'start';

/** A sequence that terminals ignore, in the notation of `printf`. The shell prints these around a command's output. */
export function mark(name: Opening | 'end' | 'status;%s'): string {
  return `\\033]7770;${name}\\007`;
}

/** Ours, or the shell integration's. */
const END = /\x1b\](?:7770;end|[16]33;D[;\d]*)\x07/;
const STATUS = /\x1b\]7770;status;(-?\d+)\x07/;
const PARTIAL_MARK = /\x1b(?:\][\w;-]*)?$/;
const LONGEST_MARK = 32;

/** Picks a command's own output from what the terminal showed while it ran. */
export class OutputFrame {
  /** The exit code, if the shell printed it. */
  status?: number;
  private place: 'before' | 'inside' | 'after';
  private held = '';

  constructor(private readonly opening?: Opening) {
    this.place = opening ? 'before' : 'inside';
  }

  get isOpened(): boolean {
    return this.place !== 'before';
  }

  take(chunk: string): string {
    let text = this.held + chunk;
    if (this.place === 'before') {
      const opening = `\x1b]7770;${this.opening ?? ''}\x07`;
      const start = text.indexOf(opening);
      this.held = text;
      // What comes first is short. If it is not, the mark is not coming.
      if (start === -1 && text.length < 64 * 1024) return '';
      this.place = 'inside';
      text = start === -1 ? text : text.slice(start + opening.length);
    }
    this.held = PARTIAL_MARK.exec(text.slice(-LONGEST_MARK))?.[0] ?? '';
    const status = STATUS.exec(text);
    if (status) this.status = Number(status[1]);
    if (this.place === 'after') return '';
    const end = text.search(END);
    if (end !== -1) this.place = 'after';
    return text.slice(0, end === -1 ? text.length - this.held.length : end);
  }

  /** If the opening never came, what the shell showed instead. */
  rest(): string {
    return this.isOpened ? '' : new OutputFrame().take(this.held);
  }
}
