import { createRequire } from 'node:module';
import nodePath from 'node:path';
import { GatewayError } from '../../../ports/errors';
import { TYPESCRIPT } from '../../../ports/languages';

export interface Program {
  /** Without `args`, a line for the shell. */
  readonly command: string;
  readonly args?: string[];
  readonly env?: NodeJS.ProcessEnv;
}

/** How to start one language server. */
export interface Launch {
  readonly family: string;
  /** For messages. */
  readonly name: string;
  /** Lower case, with no dot. */
  readonly extensions: readonly string[];
  /** `scratch` is an empty folder that goes when the gateway stops. */
  resolve(scratch: string): Program & { initializationOptions?: object };
}

/** The LSP language ids that are not simply the extension. */
const LANGUAGE_IDS: Readonly<Record<string, string>> = {
  typescript: 'ts mts cts',
  typescriptreact: 'tsx',
  javascript: 'js mjs cjs',
  javascriptreact: 'jsx',
  python: 'py pyi',
  rust: 'rs',
  ruby: 'rb',
  c: 'h',
  cpp: 'cc cxx hpp hh',
  csharp: 'cs',
  fsharp: 'fs',
  kotlin: 'kt kts',
  haskell: 'hs',
  elixir: 'ex exs',
  ocaml: 'ml mli',
  perl: 'pl pm',
  markdown: 'md',
  shellscript: 'sh bash',
  terraform: 'tf',
  yaml: 'yml',
};

export function extensionOf(file: string): string {
  return nodePath.extname(file).slice(1).toLowerCase();
}

export function languageIdOf(file: string): string {
  const extension = extensionOf(file);
  return Object.entries(LANGUAGE_IDS).find(([, names]) => names.split(' ').includes(extension))?.[0] ?? extension;
}

/** Reads a value of `--language-server`, such as `py,pyi=pyright-langserver --stdio`. */
export function parseLaunch(flag: string): Launch {
  const [, names = '', command = ''] = /^([^=]*)=(.*)$/s.exec(flag)?.map((part) => part.trim()) ?? [];
  const extensions = names.split(',').map((name) =>
    name
      .trim()
      .replace(/^\*?\./, '')
      .toLowerCase(),
  );
  if (command === '' || !extensions.every((name) => /^[\w+-]+$/.test(name))) {
    throw new GatewayError(
      'INVALID_INPUT',
      `--language-server ${flag} is not file extensions, "=" and a command. Write it like "py,pyi=pyright-langserver --stdio".`,
    );
  }
  return { family: flag, name: command, extensions, resolve: () => ({ command }) };
}

/** The gateway's own copies of both programs, so that nothing in a workspace decides what runs. */
export function typeScriptLaunch(installFolder: string): Launch {
  return {
    family: TYPESCRIPT,
    name: 'typescript-language-server',
    extensions: ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs'],
    resolve(scratch) {
      const installed = createRequire(nodePath.join(installFolder, 'package.json'));
      return {
        command: process.execPath,
        args: [installed.resolve('typescript-language-server/lib/cli.mjs'), '--stdio'],
        // It makes a temporary folder at each start, and never removes it.
        env: { TMPDIR: scratch, TEMP: scratch },
        initializationOptions: {
          disableAutomaticTypingAcquisition: true,
          // A syntax server would answer from the open files alone while the project loads.
          tsserver: { path: installed.resolve('typescript/lib/tsserver.js'), useSyntaxServer: 'never' },
          // The server would replace the path's text and leave the file where it is.
          preferences: { allowRenameOfImportPath: false },
        },
      };
    },
  };
}
