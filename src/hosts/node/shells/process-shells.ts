import type { Shell, Shells } from '../../../ports/shells';
import { service } from '../../../ports/token';
import { Scratch } from '../../../workspace/scratch';
import { Pipes } from './pipes';
import { ProcessShell } from './process-shell';
import { Watchdog } from './watchdog';

/** Runs each command as a child process of the user's shell. */
@service()
export class ProcessShells implements Shells {
  constructor(
    private readonly scratch: Scratch,
    private readonly pipes: Pipes,
    private readonly watchdog: Watchdog,
  ) {}

  open({ cwd }: { cwd: string }, program = loginShell()): Shell {
    return new ProcessShell(program, cwd, this.scratch, this.pipes, this.watchdog);
  }
}

function loginShell(): string {
  if (process.platform === 'win32') return 'powershell.exe';
  const { SHELL = '' } = process.env;
  // Service accounts have a shell that only refuses.
  return /^$|\/(?:nologin|false)$/.test(SHELL) ? '/bin/sh' : SHELL;
}
