import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Page } from 'playwright-core';
import type * as vscode from 'vscode';
import { isRunning } from '../../workspace/processes';
import { waitFor } from './programs';

/** One window of a real VS Code. */
export class EditorWindow {
  constructor(
    readonly page: Page,
    /** The process of the window's extension host. */
    readonly pid: number,
    private readonly socketPath: string,
  ) {}

  /** Runs a function in the extension host. It is sent as text, so it sees only its arguments; values travel as JSON. */
  async evaluate<T, A = undefined>(run: (api: typeof vscode, argument: A) => T, argument?: A): Promise<Awaited<T>> {
    const sent = request({ socketPath: this.socketPath, method: 'POST', agent: false });
    sent.end(JSON.stringify({ source: run.toString(), argument }));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const { value, error } = (await json(response)) as { value: Awaited<T>; error?: string };
    if (error) throw new Error(`In the extension host: ${error}`);
    return value;
  }

  /** Runs an editor command, and gives what it returns. */
  command(id: string, ...args: unknown[]): Promise<unknown> {
    return this.evaluate((api, sent) => api.commands.executeCommand(sent.id, ...sent.args), { id, args });
  }

  /** Changes a setting; undefined removes it. */
  async configure(key: string, value: unknown, where: 'user' | 'workspace' = 'user'): Promise<void> {
    const change = { key, value, global: where === 'user' };
    await this.evaluate(
      (api, sent) => api.workspace.getConfiguration().update(sent.key, sent.value, sent.global),
      change,
    );
  }

  /** Closes the window as a user would, and waits until its extensions have stopped. */
  async close(): Promise<void> {
    await this.page.goto('about:blank');
    await waitFor('the extension host to end', () => !isRunning(this.pid));
    await this.page.close();
  }

  /** Ends the window with no clean-up. */
  async kill(): Promise<void> {
    process.kill(this.pid, 'SIGKILL');
    await this.page.close();
  }
}
