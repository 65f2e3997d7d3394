import * as vscode from 'vscode';
import { Editor } from '../../../ports/editor';
import { GatewayError, messageOf } from '../../../ports/errors';
import type { Subscription } from '../../../ports/events';
import { Host } from '../../../ports/host';
import { noProvider, notReady, TYPESCRIPT } from '../../../ports/languages';
import type { FileChange, LanguageDocument, Languages, SourceFile } from '../../../ports/languages';
import { nameOf, type Resource } from '../../../ports/resource';
import { inject, service } from '../../../ports/token';
import { until } from '../../../workspace/languages/waiting';
import { toRealResource, toResource, toUri } from '../uris';
import { EditorTypeScript } from './editor-typescript';
import { ExtensionDocument } from './extension-document';
import { LanguageCatalogue } from './language-catalogue';
import { Reports } from './reports';
import { TypeScriptDocument } from './typescript-document';

const RELOAD_MS = 2000;

/** The editor gives a document one kind of line end throughout. */
const sameText = (a: string, b: string): boolean => a === b || a.replace(/\r\n?/g, '\n') === b.replace(/\r\n?/g, '\n');

/** The window's language providers, whichever extensions they come from. */
@service()
export class EditorLanguages implements Languages {
  readonly typescript: EditorTypeScript;
  turnover = 0;
  private readonly shared = {
    catalogue: new LanguageCatalogue(),
    reports: new Reports(),
    starts: new Map<string, Promise<void>>(),
  };
  private readonly documents = new Map<Resource, vscode.TextDocument>();
  /** The language of each document that was made plain text because its file was deleted. */
  private readonly retired = new WeakMap<vscode.TextDocument, string>();
  private readonly matched = new WeakMap<vscode.TextDocument, { version: number; text: string }>();
  private readonly subscriptions: Subscription[];

  constructor(
    @inject(Host) host: Host,
    @inject(Editor) private readonly editor: Editor,
  ) {
    this.typescript = new EditorTypeScript(host.stateFolder);
    const { catalogue, reports } = this.shared;
    const track = (document: vscode.TextDocument, open = true): void => {
      if (open) this.documents.set(toResource(document.uri), document);
      else this.documents.delete(toResource(document.uri));
      if (catalogue.familyOf(document.languageId, toResource(document.uri)) === TYPESCRIPT) this.turnover++;
    };
    catalogue.refresh();
    for (const document of vscode.workspace.textDocuments) track(document);
    this.subscriptions = [
      reports,
      vscode.extensions.onDidChange(() => catalogue.refresh()),
      vscode.workspace.onDidChangeConfiguration(() => catalogue.refresh()),
      vscode.workspace.onDidOpenTextDocument((document) => track(document)),
      vscode.workspace.onDidCloseTextDocument((document) => track(document, false)),
    ];
  }

  familyOf(resource: Resource): string | undefined {
    const { catalogue } = this.shared;
    const document = this.documents.get(resource);
    const language = document ? (this.retired.get(document) ?? document.languageId) : catalogue.languageOf(resource);
    return language === undefined ? undefined : catalogue.familyOf(language, resource);
  }

  isRunning(family: string): boolean {
    if (family === TYPESCRIPT) return this.typescript.isRunning;
    return this.shared.starts.has(family.replace('language:', ''));
  }

  isOpen(resource: Resource): boolean {
    return this.documents.has(resource);
  }

  async open(file: SourceFile, signal: AbortSignal): Promise<LanguageDocument> {
    let document = this.documents.get(file.resource) ?? (await this.load(file));
    const language = this.retired.get(document);
    if (language !== undefined) {
      this.retired.delete(document);
      document = await vscode.languages.setTextDocumentLanguage(document, language);
    }
    if (!this.holds(document, file)) document = await this.catchUp(file, signal);
    return this.familyOf(file.resource) === TYPESCRIPT
      ? new TypeScriptDocument(document, signal, this.typescript, this.shared.reports)
      : new ExtensionDocument(document, signal, this.shared);
  }

  async notify(changes: readonly FileChange[]): Promise<void> {
    this.shared.reports.diskChanged();
    for (const { resource, kind } of changes) {
      const document = this.documents.get(resource);
      if (kind !== 'deleted' || !document || this.retired.has(document) || this.shared.reports.hasTab(document.uri))
        continue;
      // A document cannot be closed on request, and its server would go on using it. Plain text has no server.
      this.retired.set(document, document.languageId);
      await vscode.languages.setTextDocumentLanguage(document, 'plaintext').then(undefined, () => undefined);
    }
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  /** Opens a document with no tab. */
  private async load({ resource, encoding }: SourceFile): Promise<vscode.TextDocument> {
    const options = encoding === 'utf-8' ? undefined : { encoding: encoding.replace(/[^a-z\d]/g, '') };
    try {
      return await vscode.workspace.openTextDocument(toUri(resource), options);
    } catch (error) {
      throw noProvider(`The editor cannot open ${nameOf(resource)} as text: ${messageOf(error)}`);
    }
  }

  private holds(document: vscode.TextDocument, { text }: SourceFile): boolean {
    const known = this.matched.get(document);
    if (known?.version === document.version && known.text === text) return true;
    if (!sameText(document.getText(), text)) return false;
    this.matched.set(document, { version: document.version, text });
    return true;
  }

  /** The editor reloads a document only a moment after its file changes, if its watcher sees that at all. */
  private async catchUp(file: SourceFile, signal: AbortSignal): Promise<vscode.TextDocument> {
    const current = async (): Promise<vscode.TextDocument> => this.documents.get(file.resource) ?? this.load(file);
    const name = nameOf(file.resource);
    const stale = await current();
    if (stale.isDirty && !this.holds(stale, file)) throw notReady(`The user is typing in ${name}.`);
    await this.editor.reload(toRealResource(stale.uri)).catch(() => undefined);
    if (await until(async () => this.holds(await current(), file), RELOAD_MS, signal)) {
      return current();
    }
    const { encoding } = await current();
    if (encoding.startsWith('utf') && file.encoding.startsWith('utf'))
      throw notReady(`The editor's copy of ${name} is not the latest.`);
    const advice = 'Ask the user to close it, or to reopen it with that encoding.';
    throw new GatewayError(
      'UNSUPPORTED',
      `The editor has ${name} open as ${encoding}, but it is ${file.encoding}. ${advice}`,
    );
  }
}
