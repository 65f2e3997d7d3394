import { setImmediate as nextTurn } from 'node:timers/promises';
import type * as vscode from 'vscode';
import { OutputFrame } from './marks';
import { Pacer } from './pacer';
import type { Typing } from './typing';

const SLICE = 64 * 1024;

type OnOutput = (text: string) => Promise<void> | undefined;

/** One line that was typed into a terminal, followed through the editor's events to its end. */
export class TypedLine {
  hasStarted = false;
  isOver = false;
  readonly started: Promise<void>;
  /** The exit code, after the last output. */
  readonly done: Promise<number | undefined>;
  private markStarted = (): void => undefined;
  private markDone: (exitCode: number | undefined) => void = () => undefined;
  private readonly frame: OutputFrame;
  private readonly pacer: Pacer;
  private execution: vscode.TerminalShellExecution;
  private relayed: Promise<void>;

  constructor(
    integration: vscode.TerminalShellIntegration,
    shellPid: number | undefined,
    { line, opening }: Typing,
    private readonly onOutput: OnOutput,
  ) {
    this.started = new Promise((resolve) => (this.markStarted = resolve));
    this.done = new Promise((resolve) => (this.markDone = resolve));
    this.frame = new OutputFrame(opening);
    this.pacer = new Pacer(shellPid);
    this.execution = integration.executeCommand(line);
    // A reader that begins at the start event misses the output of a quick command.
    this.relayed = this.relay(this.execution.read());
  }

  onStart(execution: vscode.TerminalShellExecution): void {
    // The editor makes a new execution if the shell words the line otherwise.
    if (execution !== this.execution) this.relayed = this.relay((this.execution = execution).read());
    this.hasStarted = true;
    this.markStarted();
  }

  async onEnd(execution: vscode.TerminalShellExecution, exitCode: number | undefined): Promise<void> {
    if (execution !== this.execution) return;
    await this.relayed;
    // The editor first clears half-typed text with Ctrl+C, which shells report as a command with no exit code.
    if (!this.frame.isOpened && exitCode === undefined) return;
    const rest = this.frame.rest();
    if (rest) await this.onOutput(rest);
    this.finish(exitCode);
  }

  finish(exitCode: number | undefined): void {
    this.isOver = true;
    this.pacer.stop();
    this.markDone(this.frame.status ?? exitCode);
  }

  private async relay(stream: AsyncIterable<string>): Promise<void> {
    // The editor's stream keeps every chunk until the command ends, with no way to ask otherwise.
    const kept = Object.values(stream).find((field): field is unknown[] => Array.isArray(field));
    let index = 0;
    for await (const chunk of stream) {
      this.pacer.heard();
      if (kept?.[index] === chunk) kept[index++] = '';
      for (let at = 0; at < chunk.length && !this.isOver;) {
        const end = at + SLICE + ((chunk.codePointAt(at + SLICE - 1) ?? 0) > 0xffff ? 1 : 0);
        const text = this.frame.take(chunk.slice(at, end));
        if (text) await this.onOutput(text);
        at = end;
        if (at < chunk.length) await nextTurn();
      }
    }
  }
}
