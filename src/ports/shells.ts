import { token } from './token';

/** `maybe` means that the system cannot tell, or that the command watches its input among other things. */
export type InputState = 'reading' | 'maybe' | 'no';

/** A command that has been handed to its shell. */
export interface RunningCommand {
  /** In a terminal of the editor, or as a child process of the user's shell. */
  readonly mode: 'vscode-terminal' | 'compatibility';
  /** The shell's name, such as `bash`. */
  readonly shell: string;
  /** Types text. `\x03` interrupts and `\x04` ends the input, as on a keyboard. */
  type(text: string): void;
  inputState(): Promise<InputState>;
}

export interface ShellCommand {
  readonly text: string;
  /** A folder to move to first. */
  readonly cwd?: string;
  /** How long a terminal may take to get ready. Undefined asks for a child process. */
  readonly terminalWaitMs?: number;
  /** Ends the command and all that it started. */
  readonly signal: AbortSignal;
  /** Called once, before any output, and never for a command that did not run. */
  onStart(running: RunningCommand): void;
  /** Gets raw text, with whole characters. No more comes from that stream until a returned promise settles. */
  onOutput(stream: 'stdout' | 'stderr', text: string): Promise<void> | undefined;
}

export interface CommandEnd {
  /** Null if it could not be learnt. */
  readonly exitCode: number | null;
  /** Whether the user closed the terminal under it. */
  readonly closedByUser?: boolean;
}

/** What stands behind a tab. It runs one command at a time. */
export interface Shell {
  readonly cwd: string;
  /** Whether it is running something that the user typed. `run` waits for that to end. */
  readonly occupied: boolean;
  /** Puts the terminal on the screen ahead of its first command, where the host has terminals. */
  reveal(): void;
  /** Settles after the last output. It rejects only if the command did not run. */
  run(command: ShellCommand): Promise<CommandEnd>;
  /** Ends every process that its commands left behind. */
  close(): Promise<void>;
}

/** The user's shell. */
export interface Shells {
  /** Starts no process yet. */
  open(options: { readonly title: string; readonly cwd: string }): Shell;
}
export const Shells = token<Shells>('Shells');
