import { token } from './token';

/** Facts about the program that runs the gateway. */
export interface Host {
  readonly kind: 'vscode' | 'headless';
  readonly version: string;
  /** The real path of the folder, private to the user, that all of the user's gateways share. It exists. */
  readonly stateFolder: string;
  /** The folder that holds the installed `package.json` and `dist`. */
  readonly installFolder: string;
  readonly ripgrepPath: string;
  /** Whether the workspace is on another machine than the user's screen. */
  readonly remote: boolean;
  log(line: string): void;
}
export const Host = token<Host>('Host');
