import { homedir } from 'node:os';
import nodePath from 'node:path';

/** The entry's name in every client. Gemini CLI allows no `_` in it. */
export const SERVER_NAME = 'workspace-gateway';
export const TOKEN_VARIABLE = 'WORKSPACE_GATEWAY_TOKEN';
const TOKEN_INPUT = 'workspace-gateway-token';

export type Entry = Readonly<Record<string, unknown>>;

export interface Client {
  readonly label: string;
  readonly userFile: () => string;
  /** From the project's top. */
  readonly projectFile?: string;
  /** The key that holds the servers. */
  readonly root: string;
  /** Absent for a client that takes only stdio. */
  readonly http?: {
    readonly entry: (url: string) => Entry;
    /** Fields that the client needs and the user may narrow, so they are set only where absent. */
    readonly defaults?: Entry;
    readonly withToken: (token: string) => Entry;
    /** How a project's file, which is shared, refers to the token without holding it. */
    readonly withTokenReference: Entry;
  };
  /** An item for the file's `inputs`, which the reference needs. */
  readonly tokenInput?: { readonly id: string } & Entry;
}

const home = (...names: string[]): string => nodePath.join(homedir(), ...names);
const bearer = (token: string): Entry => ({ headers: { Authorization: `Bearer ${token}` } });
const typedHttp = {
  entry: (url: string): Entry => ({ type: 'http', url }),
  withToken: bearer,
  withTokenReference: bearer(`\${${TOKEN_VARIABLE}}`),
};

/** Where desktop programs keep their settings. */
function applicationData(...names: string[]): string {
  const { APPDATA = home('AppData', 'Roaming'), XDG_CONFIG_HOME = home('.config') } = process.env;
  const folders: Partial<Record<NodeJS.Platform, string>> = {
    win32: APPDATA,
    darwin: home('Library', 'Application Support'),
  };
  return nodePath.join(folders[process.platform] ?? XDG_CONFIG_HOME, ...names);
}

export const CLIENTS = {
  vscode: {
    label: 'VS Code',
    userFile: () => applicationData('Code', 'User', 'mcp.json'),
    projectFile: '.vscode/mcp.json',
    root: 'servers',
    http: { ...typedHttp, withTokenReference: bearer(`\${input:${TOKEN_INPUT}}`) },
    tokenInput: { type: 'promptString', id: TOKEN_INPUT, description: 'Workspace Gateway token', password: true },
  },
  'claude-code': {
    label: 'Claude Code',
    userFile: () => nodePath.join(process.env.CLAUDE_CONFIG_DIR ?? home(), '.claude.json'),
    projectFile: '.mcp.json',
    root: 'mcpServers',
    http: typedHttp,
  },
  'claude-desktop': {
    label: 'Claude Desktop',
    userFile: () => applicationData('Claude', 'claude_desktop_config.json'),
    root: 'mcpServers',
  },
  codex: {
    label: 'Codex',
    userFile: () => nodePath.join(process.env.CODEX_HOME ?? home('.codex'), 'config.toml'),
    projectFile: '.codex/config.toml',
    root: 'mcp_servers',
    http: {
      entry: (url) => ({ url }),
      withToken: (token) => ({ http_headers: bearer(token).headers }),
      withTokenReference: { bearer_token_env_var: TOKEN_VARIABLE },
    },
  },
  cursor: {
    label: 'Cursor',
    userFile: () => home('.cursor', 'mcp.json'),
    projectFile: '.cursor/mcp.json',
    root: 'mcpServers',
    http: { entry: (url) => ({ url }), withToken: bearer, withTokenReference: bearer(`\${env:${TOKEN_VARIABLE}}`) },
  },
  gemini: {
    label: 'Gemini CLI',
    userFile: () => home('.gemini', 'settings.json'),
    projectFile: '.gemini/settings.json',
    root: 'mcpServers',
    http: typedHttp,
  },
  'copilot-cli': {
    label: 'Copilot CLI',
    userFile: () => nodePath.join(process.env.COPILOT_HOME ?? home('.copilot'), 'mcp-config.json'),
    // It reads .mcp.json too, but Claude Code skips an entry there that has this `tools` list.
    projectFile: '.github/mcp.json',
    root: 'mcpServers',
    http: { ...typedHttp, defaults: { tools: ['*'] } },
  },
} satisfies Record<string, Client>;

export type ClientName = keyof typeof CLIENTS;
