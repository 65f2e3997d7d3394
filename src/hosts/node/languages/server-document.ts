import type * as lsp from 'vscode-languageserver-protocol';
import { codeOf, GatewayError } from '../../../ports/errors';
import * as port from '../../../ports/languages';
import { nameOf } from '../../../ports/resource';
import { touches } from '../../../workspace/languages';
import { resourceOf, toMarkdown, toProblem, toSourceRanges, toSteps, toSymbols, uriOf } from './conversions';
import type { LanguageServer } from './language-server';

const LOCATION_REQUESTS = {
  definition: 'definition',
  type: 'typeDefinition',
  implementation: 'implementation',
  references: 'references',
} as const;

type Feature = {
  [K in keyof lsp.ServerCapabilities]-?: K extends `${infer F}Provider` ? F : never;
}[keyof lsp.ServerCapabilities];

/** A file in a server that speaks plain LSP. */
export class ServerDocument implements port.LanguageDocument {
  constructor(
    protected readonly server: LanguageServer,
    protected readonly file: port.SourceFile,
    protected readonly signal: AbortSignal,
  ) {}

  async symbols(): Promise<port.DocumentSymbol[]> {
    return toSymbols(await this.ask('documentSymbol', 'textDocument/documentSymbol', {}));
  }

  async locations(kind: port.LocationKind, position: port.Position): Promise<port.SourceRange[]> {
    const feature = LOCATION_REQUESTS[kind];
    const context = kind === 'references' ? { includeDeclaration: true } : undefined;
    return toSourceRanges(await this.ask(feature, `textDocument/${feature}`, { position, context }));
  }

  async hover(position: port.Position): Promise<string> {
    return toMarkdown(await this.ask('hover', 'textDocument/hover', { position }));
  }

  async calls(direction: 'incoming' | 'outgoing', position: port.Position): Promise<port.NamedRange[]> {
    const ask = async <T>(method: string, params: object): Promise<T[]> =>
      (await this.ask<T[]>('callHierarchy', method, params)) ?? [];
    const at = ({ name, kind, uri }: lsp.CallHierarchyItem, range: port.Range): port.NamedRange => ({
      name,
      kind,
      resource: resourceOf(uri),
      range,
    });
    const found: port.NamedRange[][] = [];
    for (const item of await ask<lsp.CallHierarchyItem>('textDocument/prepareCallHierarchy', { position })) {
      if (direction === 'incoming') {
        const calls = await ask<lsp.CallHierarchyIncomingCall>('callHierarchy/incomingCalls', { item });
        found.push(calls.flatMap(({ from, fromRanges }) => fromRanges.map((range) => at(from, range))));
      } else {
        const calls = await ask<lsp.CallHierarchyOutgoingCall>('callHierarchy/outgoingCalls', { item });
        found.push(calls.map(({ to }) => at(to, to.selectionRange)));
      }
    }
    return found.flat();
  }

  async prepareRename(position: port.Position): Promise<port.Range | undefined> {
    const { renameProvider } = this.server.capabilities;
    const here = { start: position, end: position };
    if (renameProvider === true || (renameProvider && !renameProvider.prepareProvider)) return here;
    const found = await this.ask<lsp.PrepareRenameResult>('rename', 'textDocument/prepareRename', { position }).catch(
      refusal,
    );
    if (!found) return undefined;
    if ('defaultBehavior' in found) return here;
    return 'range' in found ? found.range : found;
  }

  async rename(position: port.Position, newName: string): Promise<port.EditStep[]> {
    return toSteps(
      await this.ask<lsp.WorkspaceEdit>('rename', 'textDocument/rename', { position, newName }).catch(refusal),
    );
  }

  async codeActions(range: port.Range): Promise<port.CodeAction[]> {
    const diagnostics = ((await this.diagnostics()) ?? []).filter((found) => touches(found.range, range));
    // Servers leave out actions on the whole file unless those are asked for by kind.
    const lists = await Promise.all(
      [undefined, ['source']].map((only) =>
        this.ask<(lsp.CodeAction | lsp.Command)[]>('codeAction', 'textDocument/codeAction', {
          range,
          context: { diagnostics, only, triggerKind: 1 },
        }),
      ),
    );
    return lists
      .flatMap((list) => list ?? [])
      .map((action) => (typeof action.command === 'string' ? { title: action.title, command: action } : action))
      .filter((action) => !('disabled' in action && action.disabled))
      .map((action) => this.toAction(action as lsp.CodeAction));
  }

  async format(options: port.Indentation): Promise<port.TextEdit[]> {
    return (await this.ask<port.TextEdit[]>('documentFormatting', 'textDocument/formatting', { options })) ?? [];
  }

  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- LSP has no way to ask for less
  async problems(_hints: boolean): Promise<port.Problem[]> {
    const found = await this.diagnostics();
    if (!found) throw port.noProvider(`${this.server.process.name} gave no report on ${nameOf(this.file.resource)}.`);
    return found.map(toProblem);
  }

  async workspaceSymbols(query: string): Promise<{ symbols: port.NamedRange[]; capped: boolean }> {
    const found = await this.ask<lsp.SymbolInformation[]>('workspaceSymbol', 'workspace/symbol', { query });
    const symbols = (found ?? []).map(({ name, kind, containerName, location }) => ({
      name,
      kind,
      container: containerName,
      resource: resourceOf(location.uri),
      range: location.range,
    }));
    // LSP does not say when a server has stopped short, but the limits in use are these.
    return { symbols, capped: [100, 128, 256, 1000].includes(symbols.length) };
  }

  protected async ask<T>(feature: Feature, method: string, params: object): Promise<T | null> {
    if (!this.server.capabilities[`${feature}Provider`]) {
      throw port.noProvider(`${this.server.process.name} does not offer ${method}. Use the text tools instead.`);
    }
    await this.ready();
    this.keepOpen();
    const textDocument = method.startsWith('textDocument/') ? { uri: uriOf(this.file.resource) } : undefined;
    return this.server.process.request(method, { textDocument, ...params }, this.signal);
  }

  protected ready(): Promise<void> {
    return this.server.ready(this.file, this.signal);
  }

  /** Other calls may have opened so many files since that this one was closed. */
  protected keepOpen(): void {
    if (!this.server.holds(this.file.resource)) this.server.hold(this.file);
  }

  private async diagnostics(): Promise<lsp.Diagnostic[] | undefined> {
    this.keepOpen();
    if (!this.server.capabilities.diagnosticProvider) return this.server.published(this.file, this.signal);
    return (await this.ask<lsp.FullDocumentDiagnosticReport>('diagnostic', 'textDocument/diagnostic', {}))?.items;
  }

  private toAction(action: lsp.CodeAction): port.CodeAction {
    const { codeActionProvider } = this.server.capabilities;
    const resolvable = !action.edit && typeof codeActionProvider === 'object' && codeActionProvider.resolveProvider;
    return {
      title: action.title,
      kind: action.kind ?? '',
      preferred: action.isPreferred ?? false,
      resolve: async () => {
        const resolved = resolvable ? await this.ask<lsp.CodeAction>('codeAction', 'codeAction/resolve', action) : null;
        const { edit, command } = resolved ?? action;
        return { steps: toSteps(edit), command: command && (() => this.server.execute(command, this.signal)) };
      },
    };
  }
}

function refusal(error: unknown): never {
  if (codeOf(error) !== 'UNSUPPORTED') throw error;
  throw new GatewayError('INVALID_INPUT', `The rename was refused: ${String((error as Error).cause)}`);
}
