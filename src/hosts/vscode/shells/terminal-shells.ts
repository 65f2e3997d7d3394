import * as vscode from 'vscode';
import type { Shell, Shells } from '../../../ports/shells';
import { service } from '../../../ports/token';
import { ProcessShells } from '../../node/shells/process-shells';

@service()
export class TerminalShells implements Shells {
  constructor(private readonly processes: ProcessShells) {}

  open(options: { title: string; cwd: string }): Shell {
    return this.processes.open(options, vscode.env.shell || undefined);
  }
}
