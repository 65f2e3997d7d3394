import * as vscode from 'vscode';
import type { Shell, Shells } from '../../../ports/shells';
import { service } from '../../../ports/token';
import { Scratch } from '../../../workspace/scratch';
import { shellName } from '../../node/shells/dialects';
import { ProcessShells } from '../../node/shells/process-shells';
import { Watchdog } from '../../node/shells/watchdog';
import { within } from '../../node/shells/within';
import { LiveTerminal } from './live-terminal';
import { TerminalShell, type Terminals } from './terminal-shell';

/** After this, a terminal without shell integration is closed. No command may wait longer. */
const GIVE_UP_MS = 60_000;
/** Where the editor adds no integration, only the user's profile could. */
const UNLIKELY_MS = 3000;

/** Runs commands in the editor's terminals, through shell integration. */
@service()
export class TerminalShells implements Shells, Terminals {
  lacksIntegration = false;
  private zshPrimed?: Promise<void>;
  private readonly subscription = vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration('terminal.integrated')) this.lacksIntegration = false;
  });

  constructor(
    private readonly processes: ProcessShells,
    private readonly scratch: Scratch,
    private readonly watchdog: Watchdog,
  ) {}

  open(options: { title: string; cwd: string }): Shell {
    return new TerminalShell(options.title, this, this.processes.open(options, vscode.env.shell || undefined));
  }

  async create(title: string, cwd: string): Promise<LiveTerminal> {
    if (shellName(vscode.env.shell) === 'zsh') await (this.zshPrimed ??= primeZsh());
    const terminal = new LiveTerminal(title, cwd, await this.scratch.reserve(), this.watchdog);
    const isExpected =
      vscode.workspace.getConfiguration('terminal.integrated.shellIntegration').get('enabled') !== false &&
      !/^(?:cmd|sh|dash|t?csh|ksh)$/.test(shellName(vscode.env.shell));
    void within(isExpected ? GIVE_UP_MS : UNLIKELY_MS, terminal.ready).then(async (ready) => {
      if (ready) this.lacksIntegration = false;
      if (ready !== undefined) return;
      this.lacksIntegration = true;
      await terminal.close();
    });
    return terminal;
  }

  dispose(): void {
    this.subscription.dispose();
  }
}

/** The first zsh that VS Code starts after the temporary folder was emptied gets no integration. Let it be this one. */
async function primeZsh(): Promise<void> {
  // With no profile to load, ending it at once interrupts nothing.
  const terminal = vscode.window.createTerminal({
    hideFromUser: true,
    isTransient: true,
    env: { ZDOTDIR: '/dev/null' },
  });
  await within(UNLIKELY_MS * 3, terminal.processId);
  terminal.dispose();
}
