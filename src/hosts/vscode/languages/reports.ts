import * as vscode from 'vscode';
import { Turns, unlessAborted, until } from '../../../workspace/languages/waiting';

/** A server may report on syntax first, and on types just after. */
const QUIET_MS = 200;
/** After a change, how long a server has to report on a file that it has reported on before. */
const REACTION_MS = 1500;
const CLEARING_MS = 1000;
const NEVER = new AbortController().signal;

function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString());
}

async function roundTrip(uri: vscode.Uri): Promise<void> {
  await vscode.commands.executeCommand('vscode.executeHoverProvider', uri, new vscode.Position(0, 0));
}

/** The diagnostics that extensions publish, which most do only for a file that has a tab. */
export class Reports {
  private readonly reportedAt = new Map<string, number>();
  private readonly editedAt = new Map<string, number>();
  private readonly closedAt = new Map<string, number>();
  /** The files whose last event only took their diagnostics away with their tab. */
  private readonly withdrawn = new Set<string>();
  private readonly borrowers = new Map<string, Turns>();
  private readonly started = performance.now();
  private diskChangedAt = 0;
  private readonly subscriptions = [
    vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      for (const uri of uris) {
        const key = uri.toString();
        this.reportedAt.set(key, performance.now());
        const justClosed = performance.now() - (this.closedAt.get(key) ?? -Infinity) < CLEARING_MS;
        if (justClosed && !this.hasTab(uri) && vscode.languages.getDiagnostics(uri).length === 0)
          this.withdrawn.add(key);
        else this.withdrawn.delete(key);
      }
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const { input } of closed) {
        if (input instanceof vscode.TabInputText) this.closedAt.set(input.uri.toString(), performance.now());
      }
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) this.editedAt.set(document.uri.toString(), performance.now());
    }),
    vscode.workspace.onDidOpenTextDocument(({ uri }) => this.editedAt.set(uri.toString(), performance.now())),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      for (const map of [this.reportedAt, this.editedAt, this.closedAt, this.withdrawn, this.borrowers])
        map.delete(uri.toString());
    }),
  ];

  diskChanged(): void {
    this.diskChangedAt = performance.now();
  }

  hasTab(uri: vscode.Uri): boolean {
    return tabsOf(uri).length > 0;
  }

  hasReported(uri: vscode.Uri): boolean {
    return this.lastReport(uri) > 0;
  }

  /** Runs work while the file has a tab. One that it needs opens behind the others, and is closed again. */
  withTab<T>(uri: vscode.Uri, signal: AbortSignal, work: (openedAt?: number) => Promise<T>): Promise<T> {
    const turns = this.borrowers.get(uri.toString()) ?? new Turns();
    this.borrowers.set(uri.toString(), turns);
    return turns.take(async () => {
      if (this.hasTab(uri)) return work();
      const openedAt = performance.now();
      const options = { background: true, preserveFocus: true, preview: false };
      await vscode.commands.executeCommand('vscode.openWith', uri, 'default', options);
      try {
        return await unlessAborted(work(openedAt), signal);
      } finally {
        const closedAt = performance.now();
        // If the user has begun to type in it, it is theirs.
        const tabs = tabsOf(uri).filter(({ isDirty }) => !isDirty);
        await vscode.window.tabGroups.close(tabs, true).then(undefined, () => undefined);
        // Closing it withdraws its diagnostics, which the next call must not take for a clean report.
        const cleared = (): boolean => this.isQuietAfter(uri, closedAt);
        void turns.take(() => until(cleared, CLEARING_MS, NEVER));
      }
    });
  }

  /** Waits for the report on a file's present text. False if none came. */
  async awaitReport(
    uri: vscode.Uri,
    openedAt: number | undefined,
    withinMs: number,
    signal: AbortSignal,
  ): Promise<boolean> {
    const editedAt = this.editedAt.get(uri.toString()) ?? 0;
    const since = Math.max(openedAt ?? 0, editedAt, this.diskChangedAt);
    const isSettled = (): boolean => this.isQuietAfter(uri, since);
    // Servers that check every open document reported before the tab opened, and say nothing when another file
    // changes and this one's problems stay the same.
    const standing = (): boolean =>
      !this.withdrawn.has(uri.toString()) &&
      (this.lastReport(uri) > editedAt || (editedAt < this.started && openedAt === undefined)) &&
      performance.now() - Math.max(since, this.lastReport(uri)) > REACTION_MS;
    if (!(await until(() => isSettled() || standing(), withinMs, signal))) return false;
    // An empty list is also what a late withdrawal looks like. A server that answers a later question has got
    // past the request for a report.
    if (vscode.languages.getDiagnostics(uri).length === 0) await unlessAborted(roundTrip(uri), signal);
    return true;
  }

  /** Gives every linter time to catch up with the last edit of a file. */
  async awaitLinters(uri: vscode.Uri, signal: AbortSignal): Promise<void> {
    await until(
      () => performance.now() - (this.editedAt.get(uri.toString()) ?? 0) > REACTION_MS / 2,
      REACTION_MS,
      signal,
    );
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private isQuietAfter(uri: vscode.Uri, time: number): boolean {
    return this.lastReport(uri) > time && performance.now() - this.lastReport(uri) > QUIET_MS;
  }

  private lastReport(uri: vscode.Uri): number {
    return this.reportedAt.get(uri.toString()) ?? 0;
  }
}
