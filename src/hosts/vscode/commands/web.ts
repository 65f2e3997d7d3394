import * as vscode from 'vscode';
import type { WebService } from '../../../server/web/web-service';
import type { GatewayWindow, WindowCommands } from '../window';

async function webService({ kernel }: GatewayWindow): Promise<WebService> {
  return kernel.get((await import('../../../server/web/web-service')).WebService);
}

/** Starts the web port if need be, and gives its URL as the user's browser reaches it. */
async function accessUrl(window: GatewayWindow, query: Record<string, string> = {}): Promise<string> {
  const local = new URL(await (await webService(window)).start({ language: vscode.env.language }));
  // Only the port is mapped: some forwarders drop a URL's path and query.
  const forwarded = new URL((await vscode.env.asExternalUri(vscode.Uri.parse(local.origin))).toString(true));
  forwarded.pathname = forwarded.pathname.replace(/\/$/, '') + local.pathname;
  for (const [name, value] of [...local.searchParams, ...Object.entries(query)])
    forwarded.searchParams.set(name, value);
  return forwarded.href;
}

async function open(url: string): Promise<string> {
  await vscode.env.openExternal(vscode.Uri.parse(url));
  return url;
}

async function copy(url: string): Promise<string> {
  await vscode.env.clipboard.writeText(url);
  vscode.window.setStatusBarMessage(vscode.l10n.t("Copied the web file manager's URL"), 5000);
  return url;
}

export default {
  async startService(window) {
    const url = await accessUrl(window);
    const [openIt, copyIt] = [vscode.l10n.t('Open'), vscode.l10n.t('Copy URL')];
    void vscode.window
      .showInformationMessage(vscode.l10n.t('The web file manager is running.'), openIt, copyIt)
      .then((choice) => choice && (choice === openIt ? open(url) : copy(url)));
    return url;
  },
  stopService: async (window) => (await webService(window)).stop(),
  openWebUi: async (window) => open(await accessUrl(window)),
  copyAccessUrl: async (window) => copy(await accessUrl(window)),
  openToolReference: async (window) => open(await accessUrl(window, { open: 'reference' })),
} satisfies WindowCommands;
