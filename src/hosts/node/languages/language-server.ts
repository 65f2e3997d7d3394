import type * as lsp from 'vscode-languageserver-protocol';
import type { EditStep, FileChange, SourceFile } from '../../../ports/languages';
import type { Resource } from '../../../ports/resource';
import type { Root } from '../../../ports/roots';
import { Turns, until } from '../../../workspace/languages/waiting';
import { CLIENT_CAPABILITIES } from './capabilities';
import { resourceOf, toSteps, uriOf } from './conversions';
import { languageIdOf, type Launch } from './launch';
import { ServerProcess } from './server-process';

const MAX_OPEN = 45;
const FIRST_REPORT_MS = 5000;
const REPORT_MS = 15_000;
/** A server may report on syntax first, and on types just after. */
const QUIET_MS = 150;
const CHANGE_TYPES = { created: 1, changed: 2, deleted: 3 } as const;

interface Held {
  readonly text: string;
  /** The server's `clock` when it was sent this text. */
  readonly version: number;
  report?: { readonly diagnostics: lsp.Diagnostic[]; readonly time: number };
}

/** One running language server: its open documents, what it has reported, and whether it is at work. */
export class LanguageServer {
  readonly process: ServerProcess;
  capabilities: lsp.ServerCapabilities = {};
  readonly initialized: Promise<void>;
  private readonly held = new Map<Resource, Held>();
  private readonly working = new Set<lsp.ProgressToken>();
  private readonly commands = new Turns();
  private requestedEdits?: EditStep[];
  private clock = 0;
  private changedAt = 0;
  private warm = false;

  constructor(
    launch: Launch,
    scratch: string,
    roots: readonly Pick<Root, 'name' | 'resource'>[],
    private readonly onTurnover: () => void,
  ) {
    const { initializationOptions, ...program } = launch.resolve(scratch);
    this.process = new ServerProcess(launch.name, program);
    const workspaceFolders = roots.map(({ name, resource }) => ({ name, uri: uriOf(resource) }));
    this.listen(workspaceFolders);
    const params = {
      processId: process.pid,
      clientInfo: { name: 'workspace-gateway' },
      rootUri: workspaceFolders[0]?.uri ?? null,
      workspaceFolders,
      capabilities: CLIENT_CAPABILITIES,
      initializationOptions,
    };
    this.initialized = this.process.request<lsp.InitializeResult>('initialize', params, this.process.ended).then(
      ({ capabilities }) => {
        this.capabilities = capabilities;
        this.process.notify('initialized', {});
      },
      async (error: unknown) => {
        await this.process.stop('could not be initialized');
        throw error;
      },
    );
    this.initialized.catch(() => undefined);
  }

  holds(resource: Resource): boolean {
    return this.held.has(resource);
  }

  /** Opens a file, or brings its text up to date. `again` has the server look at it even if it is the same. */
  hold({ resource, text }: SourceFile, again = false): void {
    const before = this.held.get(resource);
    this.held.delete(resource);
    if (before?.text === text && !again) {
      this.held.set(resource, before);
      return;
    }
    const textDocument = { uri: uriOf(resource), version: ++this.clock };
    this.held.set(resource, { text, version: textDocument.version });
    if (before) {
      if (before.text !== text) this.changedAt = this.clock;
      this.process.notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
    } else {
      const languageId = languageIdOf(resource);
      this.process.notify('textDocument/didOpen', { textDocument: { ...textDocument, languageId, text } });
      this.onTurnover();
    }
    // Some servers check a file only when it is saved.
    const sync = this.capabilities.textDocumentSync;
    if (before && typeof sync === 'object' && sync.save) {
      this.process.notify('textDocument/didSave', { textDocument: { uri: textDocument.uri }, text });
    }
    for (const oldest of [...this.held.keys()].slice(0, -MAX_OPEN)) this.release(oldest);
  }

  hearOf(changes: readonly FileChange[]): void {
    for (const { resource, kind } of changes) if (kind === 'deleted') this.release(resource);
    this.changedAt = ++this.clock;
    const events = changes.map(({ resource, kind }) => ({ uri: uriOf(resource), type: CHANGE_TYPES[kind] }));
    const send = (): void => this.process.notify('workspace/didChangeWatchedFiles', { changes: events });
    this.initialized.then(send, () => undefined);
  }

  /** Waits for the first sign that the server has analysed a file, and then for any work that it has announced. */
  async ready(file: SourceFile, signal: AbortSignal): Promise<void> {
    if (!this.warm) {
      if (!this.capabilities.diagnosticProvider) await this.reportOn(file, FIRST_REPORT_MS, signal);
      this.warm = true;
    }
    await this.waitUntil(() => this.working.size === 0, Infinity, signal);
  }

  /** The diagnostics that the server publishes for a file after the last change to any file. */
  async published(file: SourceFile, signal: AbortSignal): Promise<lsp.Diagnostic[] | undefined> {
    // Nothing says whether another file's change alters this one's problems, so ask for them anew.
    if ((this.held.get(file.resource)?.version ?? 0) < this.changedAt) this.hold(file, true);
    await this.reportOn(file, REPORT_MS, signal);
    const report = (): Held['report'] => this.held.get(file.resource)?.report;
    const isQuiet = (): boolean => this.working.size === 0 && performance.now() - (report()?.time ?? 0) > QUIET_MS;
    await this.waitUntil(isQuiet, Infinity, signal);
    return report()?.diagnostics;
  }

  /** Runs a command, and gives the edits that it asks for instead of applying them. */
  execute({ command, arguments: args }: lsp.Command, signal: AbortSignal): Promise<EditStep[]> {
    return this.commands.take(async () => {
      const steps: EditStep[] = (this.requestedEdits = []);
      try {
        await this.process.request('workspace/executeCommand', { command, arguments: args }, signal);
        return steps;
      } finally {
        this.requestedEdits = undefined;
      }
    });
  }

  private reportOn({ resource }: SourceFile, withinMs: number, signal: AbortSignal): Promise<boolean> {
    return this.waitUntil(() => this.held.get(resource)?.report !== undefined, withinMs, signal);
  }

  private waitUntil(holds: () => boolean, withinMs: number, signal: AbortSignal): Promise<boolean> {
    const whileAlive = (): boolean => {
      this.process.ended.throwIfAborted();
      return holds();
    };
    return until(whileAlive, withinMs, signal);
  }

  private release(resource: Resource): void {
    if (!this.held.delete(resource)) return;
    this.process.notify('textDocument/didClose', { textDocument: { uri: uriOf(resource) } });
    this.onTurnover();
  }

  private listen(folders: lsp.WorkspaceFolder[]): void {
    const { connection } = this.process;
    // Registrations, messages and the like need no more than an answer.
    connection.onRequest(() => null);
    connection.onRequest('workspace/workspaceFolders', () => folders);
    connection.onRequest('workspace/configuration', ({ items }: lsp.ConfigurationParams) => items.map(() => ({})));
    connection.onRequest('workspace/applyEdit', ({ edit }: lsp.ApplyWorkspaceEditParams) => {
      this.requestedEdits?.push(...toSteps(edit));
      return { applied: this.requestedEdits !== undefined };
    });
    connection.onUnhandledProgress(({ token, value }) => {
      const { kind } = value as { kind?: string };
      if (kind === 'begin') this.working.add(token);
      if (kind === 'end') this.working.delete(token);
    });
    connection.onNotification('textDocument/publishDiagnostics', (sent: lsp.PublishDiagnosticsParams) => {
      const held = this.held.get(resourceOf(sent.uri));
      if (held && (sent.version ?? held.version) === held.version) {
        held.report = { diagnostics: sent.diagnostics, time: performance.now() };
      }
    });
  }
}
