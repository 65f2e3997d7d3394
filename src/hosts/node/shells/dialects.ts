/** The families of shell whose rules are known. */
export type Dialect = 'posix' | 'fish' | 'powershell' | 'cmd' | 'other';

/** Keeps programs from starting a pager, which would wait for a key. */
export const NO_PAGERS = {
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GH_PAGER: 'cat',
  MANPAGER: 'cat',
  SYSTEMD_PAGER: 'cat',
  PSQL_PAGER: 'cat',
  BAT_PAGER: 'cat',
  AWS_PAGER: '',
} as const;

/** `bash` for `/bin/bash`, and for `C:\Git\bin\bash.exe`. */
export function shellName(program: string): string {
  return program.replace(/^.*[\\/]|\.exe$/gi, '').toLowerCase();
}

export function dialectOf(name: string): Dialect {
  if (/^(?:(?:git)?ba|z|da|a|m?k)?sh$/.test(name)) return 'posix';
  if (name === 'pwsh' || name === 'powershell') return 'powershell';
  return name === 'fish' || name === 'cmd' ? name : 'other';
}

/** Text as one literal word. */
export const quote = {
  posix: (text: string): string => `'${text.replaceAll("'", "'\\''")}'`,
  fish: (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`,
  // PowerShell takes typographic quotes for plain ones.
  powershell: (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`,
};

/** Runs a command in PowerShell, and leaves in `$__wg` the exit code of its last statement. */
export function powershellRun(command: string): string {
  return [
    '$global:LASTEXITCODE = 0; $__wg = $null; $__wgOk = $true',
    `try { . ([scriptblock]::Create(${quote.powershell(`${command}\n\n$__wgOk = $?`)})) | Out-Default }`,
    'catch { $__wgOk = $false; [Console]::Error.WriteLine($_) }',
    '$__wg = if ($__wgOk) { 0 } elseif ($LASTEXITCODE) { $LASTEXITCODE } else { 1 }',
  ].join('\n');
}

export interface Invocation {
  readonly args: readonly string[];
  /** What must be in the script file before the shell starts. */
  readonly script?: string;
}

/** Systems limit the length of an argument: Windows to 32,767 characters for all of them together. */
const MAX_ARGUMENT = 8000;

/** How to have a shell run one command, and then add the folder that it ended in to the file `files.cwd`. */
export function invocation(name: string, command: string, files: { script: string; cwd: string }): Invocation {
  const inline = (flags: string[], script: string, load: string): Invocation =>
    script.length > MAX_ARGUMENT ? { args: [...flags, load], script } : { args: [...flags, script] };
  switch (dialectOf(name)) {
    case 'posix': {
      // The trap is for a command that exits, and the last part for one that sets a trap of its own.
      const report = `{ set +x; command pwd ${process.platform === 'win32' ? '-W ' : ''}>>${quote.posix(files.cwd)} || :; } 2>/dev/null`;
      const script = `trap ${quote.posix(report)} EXIT; eval ${quote.posix(command)}; { __wg=$?; ${report}; } 2>/dev/null; exit $__wg`;
      // Bash reads .bashrc if its input is a socket, as Node's pipes are.
      return inline(name === 'bash' ? ['--norc', '-c'] : ['-c'], script, `. ${quote.posix(files.script)}`);
    }
    case 'fish': {
      const script = `function __wg --on-event fish_exit; pwd >>${quote.fish(files.cwd)}; end; eval ${quote.fish(command)}`;
      return inline(['-c'], script, `source ${quote.fish(files.script)}`);
    }
    case 'powershell': {
      const report = `[IO.File]::WriteAllText(${quote.powershell(files.cwd)}, $PWD.ProviderPath)`;
      const script = `[Console]::OutputEncoding = [Text.UTF8Encoding]::new()\ntry {\n${powershellRun(command)}\n} finally { ${report} }\nexit $__wg`;
      // Read as text, since the execution policy may forbid script files.
      const load = `. ([scriptblock]::Create([IO.File]::ReadAllText(${quote.powershell(files.script)})))`;
      return { args: ['-NoLogo', '-NoProfile', '-Command', load], script };
    }
    case 'cmd': {
      const lines = ['@echo off', 'chcp 65001 >nul', ...command.split(/\r?\n/), 'set __wg=%errorlevel%'];
      const script = [...lines, `cd >"${files.cwd}"`, 'exit /b %__wg%', ''].join('\r\n');
      return { args: ['/d', '/c', 'call', files.script], script };
    }
    case 'other':
      return { args: ['-c', command] };
  }
}
