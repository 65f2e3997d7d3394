import { spawn } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import type { Kernel } from '../../kernel/kernel';

/** Opens the web UI through a private page that leads to it: a command line, with its token, is public to all users. */
export async function openInBrowser(url: string, kernel: Kernel, log: (line: string) => void): Promise<void> {
  const { Scratch } = await import('../../workspace/scratch');
  const page = await kernel.get(Scratch).reserve('.html');
  await writeFile(page, `<!doctype html><meta http-equiv="refresh" content="0;url=${url}">`, { mode: 0o600 });
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };
  spawn(openers[process.platform] ?? 'xdg-open', [page], { stdio: 'ignore', detached: true })
    .on('error', (error) => log(`The browser could not be started (${error.message}). Open the URL yourself.`))
    .unref();
}
