import { execFile } from 'node:child_process';
import { cp, readdir, rm } from 'node:fs/promises';
import nodePath from 'node:path';
import { promisify } from 'node:util';
import type { Browser, BrowserContext } from 'playwright-core';
import { isRunning } from '../../workspace/processes';
import { launchBrowser } from './browser';
import { EditorWindow } from './editor-window';
import { Folder } from './folder';
import { findProgram, freePort, startProgram, temporaryFolder, waitFor, type Running } from './programs';

export interface EditorOptions {
  /** User settings. */
  readonly settings?: Readonly<Record<string, unknown>>;
  /** Files for the home folder, such as `.bashrc`. */
  readonly home?: Readonly<Record<string, string>>;
  readonly env?: NodeJS.ProcessEnv;
  /** False for an editor without the gateway, to compare with. */
  readonly install?: boolean;
}

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'extensions.autoUpdate': false,
  'extensions.autoCheckUpdates': false,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
  'npm.fetchOnlinePackageInfo': false,
  'json.schemaDownload.enable': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'terminal.integrated.gpuAcceleration': 'off',
  'terminal.integrated.enablePersistentSessions': false,
  'remote.autoForwardPorts': false,
};

/** A real VS Code (code-server, or the one that `CODE_SERVER` names) with the packaged VSIX installed, in Chromium. */
export class RealEditor {
  private readonly claimed = new Set<string>();

  private constructor(
    /** Holds the editor's `home`, `data`, `extensions` and the gateway's `state`. */
    readonly folder: Folder,
    readonly url: string,
    readonly mcpUrl: string,
    private readonly server: Running,
    private readonly browser: Browser,
    readonly context: BrowserContext,
  ) {}

  static async start({ settings, home = {}, env, install = true }: EditorOptions = {}): Promise<RealEditor> {
    const program = findProgram('CODE_SERVER', 'code-server');
    const folder = new Folder(await temporaryFolder());
    const chosen = { ...QUIET_SETTINGS, 'workspaceWebGateway.mcp.port': await freePort(), ...settings };
    await folder.writeAll({ 'home/': '', 'sockets/': '', 'data/User/settings.json': JSON.stringify(chosen) });
    await new Folder(folder.path('home')).writeAll(home);
    await installDriver(folder);

    const own = {
      HOME: folder.path('home'),
      WORKSPACE_GATEWAY_HOME: folder.path('state'),
      HARNESS_SOCKETS: folder.path('sockets'),
    };
    // conda-forge's launcher runs the first `node` on the PATH, and needs the one that is installed beside it.
    const PATH = [nodePath.dirname(program), process.env.PATH].join(nodePath.delimiter);
    const options = {
      env: { PATH, LANG: 'C.UTF-8', SHELL: '/bin/bash', EXTENSIONS_GALLERY: '{}', ...own, ...env },
    };
    const folders = ['--user-data-dir', folder.path('data'), '--extensions-dir', folder.path('extensions')];
    if (install)
      await promisify(execFile)(program, [...folders, '--install-extension', 'dist/workspace-gateway.vsix'], options);

    const flags = ['--auth=none', '--disable-workspace-trust', '--disable-telemetry', '--disable-update-check'];
    const browser = await launchBrowser();
    const server = startProgram(program, [...folders, ...flags, '--bind-addr=127.0.0.1:0'], {
      ...options,
      detached: true,
    });
    const [, url = ''] = await server.printed(/HTTP server listening on (http\S+)/);
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const mcpUrl = `http://127.0.0.1:${chosen['workspaceWebGateway.mcp.port']}/mcp`;
    return new RealEditor(folder, url, mcpUrl, server, browser, context);
  }

  /** Opens a folder, or a `.code-workspace` file, in a new window, and waits until the gateway is active there. */
  async open(target: string): Promise<EditorWindow> {
    const page = await this.context.newPage();
    await page.goto(
      `${this.url}?${target.endsWith('.code-workspace') ? 'workspace' : 'folder'}=${encodeURIComponent(target)}`,
    );
    const window = await waitFor(`a window on ${target}`, async () => {
      for (const pid of await readdir(this.folder.path('sockets'))) {
        if (this.claimed.has(pid) || !isRunning(Number(pid))) continue;
        const candidate = new EditorWindow(page, Number(pid), this.folder.path(`sockets/${pid}`));
        const opened = await candidate.evaluate(
          ({ workspace }) => (workspace.workspaceFile ?? workspace.workspaceFolders?.[0]?.uri)?.path,
        );
        if (opened !== target || this.claimed.has(pid)) continue;
        this.claimed.add(pid);
        return candidate;
      }
      return undefined;
    });
    await window.evaluate(async ({ extensions }) => {
      await extensions.getExtension('workspace-gateway.workspace-gateway')?.activate();
    });
    return window;
  }

  async stop(): Promise<void> {
    await this.browser.close();
    await this.server.stop('SIGKILL');
    await rm(this.folder.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function installDriver(folder: Folder): Promise<void> {
  const relativeLocation = 'harness.driver-1.0.0';
  const path = folder.path(`extensions/${relativeLocation}`);
  await cp('src/scripts/harness/driver', path, { recursive: true });
  const entry = {
    identifier: { id: 'harness.driver' },
    version: '1.0.0',
    relativeLocation,
    location: { scheme: 'file', path },
  };
  await folder.write('extensions/extensions.json', JSON.stringify([entry]));
}
