import { dialectOf, NO_PAGERS, powershellRun, quote } from '../../node/shells/dialects';
import { mark, type Opening } from './marks';

/** The variable that names a terminal's script file. Files beside it add `.typed` and `.state` to that name. */
export const SCRIPT_VARIABLE = 'WG_RUN';

/** What to type to run a command. */
export interface Typing {
  readonly line: string;
  /** What the line loads from the script file. It shows the command in the line's place. */
  readonly script?: string;
  readonly opening?: Opening;
}

const FILE = `$${SCRIPT_VARIABLE}`;
const LOAD = {
  // The space keeps the line out of the history, in shells that are set up for it.
  posix: ` . "${FILE}"`,
  fish: ` source ${FILE}`,
  // Read as text, since the execution policy may forbid script files.
  powershell: `iex (gc -Raw -Encoding utf8 $env:${SCRIPT_VARIABLE})`,
};

const WORD = String.raw`(?:[\w@%+=:,./~*-]|\$(?=\w)|'[^']*'|"(?:[^"$]|\$(?=\w))*")+`;
const KEYWORD = String.raw`(?:if|then|elif|else|fi|for|foreach|while|until|do|done|case|esac|in|select|function|coproc|time|repeat|begin|end|switch|and|or|not|break|continue|return|source|\.)(?![\w./-])`;
const SIMPLE = String.raw`(?!${KEYWORD})${WORD}(?: +(?:${WORD}|2>&1|(?:2?>>?|<) ?${WORD}))*`;
const LIST = new RegExp(String.raw`^${SIMPLE}(?: *(?:&&|\|\|?|;) *${SIMPLE})*$`);
/** Statements that would end the terminal's shell, at once or at some later command. */
const ENDS_SHELL =
  /(?:^|[;&|(){\n]|\b(?:then|else|do)\s)[ \t]*(?:(?:exit|logout|exec|trap)\b(?![=./-])|set +-|setopt )/;

/** Whether a line editor takes this as it stands: short, complete, and with no key or character that it acts on. */
function isTypable(command: string, dialect: 'posix' | 'fish'): boolean {
  if (!/^[ -~]{1,250}$/.test(command) || /[!\\`]/.test(command) || !LIST.test(command)) return false;
  // Fish keeps a line that it finds fault with in its editor, and never runs it.
  return dialect === 'posix' ? !ENDS_SHELL.test(command) : !/[$=%;|&]|^(?:exit|exec)\b/.test(command);
}

/** The command as the user is shown it. */
function shown(command: string): string {
  const text = command.trim();
  const start = text.slice(0, 4000).split('\n').slice(0, 40).join('\n');
  // eslint-disable-next-line no-control-regex -- the terminal must not act on them
  return `${start.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g, '')}${start === text ? '' : ' …'}`;
}

/** Replaces the typed line, which is the one above. */
const ANNOUNCE = String.raw`\033[A\r\033[J\033[1m$ %s\033[0m\n${mark('start')}`;

/** How to run `command` in an interactive shell just as a script would, after moving to `cwd`. */
export function typingFor(shell: string, command: string, cwd: string | undefined, mayType: boolean): Typing {
  const dialect = dialectOf(shell);
  if (dialect === 'cmd' || dialect === 'other')
    return { line: cwd === undefined ? command : `cd ${quote.posix(cwd)}; ${command}` };
  if (dialect === 'powershell')
    return { line: LOAD.powershell, script: powershellScript(command, cwd), opening: 'start' };
  if (mayType && cwd === undefined && isTypable(command.trim(), dialect))
    return { line: command.trim(), opening: 'run' };
  const literal = quote[dialect];
  const lines = [
    `printf '${ANNOUNCE}' ${literal(shown(command))}`,
    ...(cwd === undefined ? [] : [`cd ${literal(cwd)} || return`]),
    dialect === 'posix' ? posixRun(command) : `eval ${literal(command)}`,
  ];
  return { line: LOAD[dialect], script: `${lines.join('\n')}\n`, opening: 'start' };
}

function posixRun(command: string): string {
  const run = `eval ${quote.posix(command)}`;
  // Loading a profile again can replace the hooks.
  if (!ENDS_SHELL.test(command)) return `${run}\n__wg_hook $?`;
  // In a subshell, which hands back its folder and its exported variables.
  const save = `{ set +x; printf 'cd %q\\n' "$PWD"; export -p; } >|"${FILE}.state" 2>/dev/null`;
  return [
    `( trap ${quote.posix(`{ ${save}; } 2>/dev/null`)} EXIT; ${run}; { __wg=$?; ${save}; } 2>/dev/null; exit $__wg )`,
    '__wg=$?',
    `[ -f "${FILE}.state" ] && . "${FILE}.state" >/dev/null 2>&1`,
    'return $__wg',
  ].join('\n');
}

function powershellScript(command: string, cwd: string | undefined): string {
  const write = (text: string): string => `[Console]::Write(${text})`;
  const [escape, bell] = ['$([char]27)', '$([char]7)'];
  return [
    write(`"${escape}[A\`r${escape}[J> " + ${quote.powershell(shown(command))} + "\`n${escape}]7770;start${bell}"`),
    ...(cwd === undefined ? [] : [`Set-Location -LiteralPath ${quote.powershell(cwd)} -ErrorAction Stop`]),
    powershellRun(command),
    // Shell integration reports only success or failure here.
    write(`"${escape}]7770;status;$__wg${bell}"`),
  ].join('\n');
}

/**
 * Prepares a new terminal after the user's profile has run, and wipes its own traces. It exits with 0 if the shell
 * will mark the start of typed commands. Undefined if the shell needs nothing.
 */
export function setupFor(shell: string): Typing | undefined {
  const dialect = dialectOf(shell);
  if (dialect !== 'posix' && dialect !== 'fish') return undefined;
  const pagers = Object.entries(NO_PAGERS).map(([name, value]) => `export ${name}='${value}'`);
  const wipe = String.raw`printf '\033[H\033[2J\033[3J'`;
  return { line: LOAD[dialect], script: [...pagers, wipe, dialect === 'posix' ? POSIX_SETUP : FISH_SETUP].join('\n') };
}

const POSIX_SETUP = `
# A pager whose output is a pipe only copies.
function less { command less "$@" | cat; }
function more { command more "$@" | cat; }

function __wg_run { printf '${mark('run')}'; }

# Runs before each prompt. Its name keeps shell integration from taking it for a command.
function __vsc_prompt_wg {
  local code=$? key
  printf '${mark('status;%s')}${mark('end')}' "$code"
  # The shell would run input that the command left unread.
  if [ -e "${FILE}.typed" ]; then
    if [ -n "\${ZSH_VERSION-}" ]; then while read -s -t 0.01 -k 1 key; do :; done
    else while read -r -s -t 0.01 -n 1 key; do :; done 2>/dev/null; fi
  fi
  return $code
}

function __wg_hook {
  if [ -n "\${ZSH_VERSION-}" ]; then
    precmd_functions=(__vsc_prompt_wg \${precmd_functions:#__vsc_prompt_wg})
    preexec_functions=(\${preexec_functions:#__wg_run} __wg_run)
    case \${PROMPT_EOL_MARK-} in *7770*) ;; *) PROMPT_EOL_MARK="%{"$'${mark('end')}'"%}\${PROMPT_EOL_MARK-%B%S%#%s%b}" ;; esac
  else
    case \${PROMPT_COMMAND-} in *__vsc_prompt_wg*) ;; *) PROMPT_COMMAND="__vsc_prompt_wg;$__wg_prompt" ;; esac
    # Bash reports a line in its own words, which the editor then fails to match with the one that it was given.
    # Announcing the command ahead of that report makes the editor match by order.
    case \${PS0-} in *7770*) ;; *) PS0="\${PS0-}\\033]633;C\\007${mark('run')}" ;; esac
  fi
  return $1
}
__wg_prompt=\${PROMPT_COMMAND-}
__wg_hook 0
case \${BASH_VERSION-} in [0-3].* | 4.[0-3].*) false ;; esac
`;

const FISH_SETUP = `
function less; command less $argv | cat; end
function more; command more $argv | cat; end
function __wg_run --on-event fish_preexec; printf '${mark('run')}'; end
true
`;
