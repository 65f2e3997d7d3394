/* eslint-disable no-control-regex -- control characters are this file's subject */
import { Emulator, SCREEN_ROWS } from './emulator';
import { LineLog } from './line-log';
import type { Lines } from './lines';

const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f]/;
/** What changes no text: colours, titles and links, modes but for the other screen, bells, and CR before LF. */
const DECORATION =
  /\x1b\[[\d;:]*m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b\[\?(?!104[79]|47)[\d;]*[hl]|\x1b[=>]|\x1b\(B|[\0\x07]|(?<!\r)\r+(?=\n)/g;
/** Erasing to the end of the line, as grep and gcc do with each colour, is nothing while the cursor is at the end. */
const ERASE_AHEAD = /\x1b\[0?K/g;
/** An end that only the next chunk gives a meaning to. */
const UNFINISHED = /(?:\r{1,2}|\x1b(?:\[[\d;:?]*|\][^\x07\x1b]*\x1b?|\()?)$/;
const MAX_UNFINISHED = 2048;
/** This much plain text in one piece is worth leaving the emulator for. */
const PLAIN_RUN = 2048;

/** A stream of output as a person would see it. Plain text, which is nearly all, goes round the slow emulator. */
export class Transcript {
  private readonly log: LineLog;
  private emulator?: Emulator;
  private unfinished = '';
  private busy?: Promise<void>;

  constructor(maxBytes: number) {
    this.log = new LineLog(maxBytes);
  }

  get lines(): Lines {
    return this.log.view(this.emulator?.text);
  }

  /** How many lines are over: all but one that has no line end yet. */
  get finishedLines(): number {
    return this.log.finishedLines + (this.emulator?.text.match(/\n/g)?.length ?? 0);
  }

  /** How many lines nothing can redraw any more. */
  get fixedLines(): number {
    return Math.max(0, this.log.finishedLines - SCREEN_ROWS);
  }

  get totalBytes(): number {
    return this.log.totalBytes + Buffer.byteLength(this.emulator?.text ?? '');
  }

  get heldBytes(): number {
    return this.log.heldBytes;
  }

  /** Gives a function that finds the index of the first line added or redrawn since now. */
  mark(): () => number {
    const [from, to] = [Math.max(0, this.finishedLines - SCREEN_ROWS), this.finishedLines];
    const recent = (): string[] => this.lines.read(from, to - from, Infinity).text.split('\n');
    const before = recent();
    return () => {
      const changed = recent().findIndex((line, index) => line !== before[index]);
      return changed === -1 ? to : from + changed;
    };
  }

  /** Gives a promise if the text is not in yet. */
  write(chunk: string): Promise<void> | undefined {
    const work = this.busy ? this.busy.then(() => this.take(chunk)) : this.take(chunk);
    if (!work) return undefined;
    const busy = work.finally(() => {
      if (this.busy === busy) this.busy = undefined;
    });
    return (this.busy = busy);
  }

  async end(): Promise<void> {
    await this.busy;
    this.leaveEmulator();
  }

  private take(chunk: string): Promise<void> | undefined {
    let text = this.unfinished + chunk;
    let plain = text;
    this.unfinished = '';
    if (CONTROL.test(text)) {
      this.unfinished = UNFINISHED.exec(text.slice(-MAX_UNFINISHED))?.[0] ?? '';
      text = text.slice(0, text.length - this.unfinished.length).replace(DECORATION, '');
      plain = text.replace(ERASE_AHEAD, '');
      if (CONTROL.test(plain)) return this.emulate(text);
    }
    if (this.emulator && (plain.length < PLAIN_RUN || !this.emulator.isAtEnd)) return this.emulate(text);
    this.leaveEmulator();
    this.log.append(plain);
    return undefined;
  }

  private async emulate(text: string): Promise<void> {
    let rest = text;
    if (!this.emulator) {
      this.emulator = await Emulator.create((row) => this.log.append(row));
      rest = this.log.takeBack(SCREEN_ROWS - 1) + text;
    }
    // The emulator gives way to other work only between pieces.
    const { emulator } = this;
    const pieces = rest.match(/[^]{1,2048}/g) ?? [];
    await Promise.all(pieces.map((piece) => emulator.write(piece)));
  }

  private leaveEmulator(): void {
    if (!this.emulator) return;
    this.log.append(this.emulator.text);
    this.emulator.dispose();
    this.emulator = undefined;
  }
}
