import type { IBuffer, Terminal } from '@xterm/headless';

/** How far up a program can go to redraw. */
export const SCREEN_ROWS = 60;
const SCREEN_COLUMNS = 300;

/** A terminal with no display, for output that moves the cursor. */
export class Emulator {
  private constructor(private readonly terminal: Terminal) {}

  /** `onScrolledOut` gets the text that leaves the top of the screen, where nothing can change it. */
  static async create(onScrolledOut: (text: string) => void): Promise<Emulator> {
    const { default: xterm } = await import('@xterm/headless');
    const terminal = new xterm.Terminal({
      cols: SCREEN_COLUMNS,
      rows: SCREEN_ROWS,
      scrollback: 1,
      convertEol: true,
      // Clearing the screen must not lose what was on it.
      scrollOnEraseInDisplay: true,
      allowProposedApi: true,
      logLevel: 'off',
    });
    // Rows that scroll inside a region would never reach the top.
    terminal.parser.registerCsiHandler({ final: 'r' }, () => true);
    terminal.onScroll(() => {
      const { active } = terminal.buffer;
      if (active.type === 'normal' && active.baseY > 0) onScrolledOut(rowText(active, active.baseY - 1));
    });
    return new Emulator(terminal);
  }

  write(text: string): Promise<void> {
    // A full reset becomes a plain clearing, which keeps the text.
    return new Promise((resolve) => this.terminal.write(text.replaceAll('\x1bc', '\x1b[2J\x1b[H'), resolve));
  }

  /** What the screen shows, down to the cursor or the last text. */
  get text(): string {
    const { active, normal } = this.terminal.buffer;
    return active.type === 'normal' ? screenText(normal) : screenText(normal) + screenText(active);
  }

  /** Whether plain text would simply be added to `text`. */
  get isAtEnd(): boolean {
    const { active } = this.terminal.buffer;
    const row = active.getLine(active.baseY + active.cursorY);
    return (
      active.type === 'normal' && lastRow(active) === active.cursorY && !row?.translateToString(true, active.cursorX)
    );
  }

  dispose(): void {
    this.terminal.dispose();
  }
}

function rowText(buffer: IBuffer, index: number): string {
  const text = buffer.getLine(index)?.translateToString(true) ?? '';
  const continues = index + 1 < buffer.length && buffer.getLine(index + 1)?.isWrapped;
  return continues ? text : `${text}\n`;
}

function lastRow(buffer: IBuffer): number {
  let last = SCREEN_ROWS - 1;
  while (last > buffer.cursorY && !buffer.getLine(buffer.baseY + last)?.translateToString(true)) last--;
  return last;
}

function screenText(buffer: IBuffer): string {
  const rows = Array.from({ length: lastRow(buffer) + 1 }, (_, row) => rowText(buffer, buffer.baseY + row));
  return rows.join('').replace(/\n$/, '');
}
