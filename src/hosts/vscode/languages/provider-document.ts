import * as vscode from 'vscode';
import { GatewayError, messageOf } from '../../../ports/errors';
import type * as port from '../../../ports/languages';
import { toResource } from '../uris';
import * as convert from './conversions';
import type { Feature } from './language-catalogue';

const LOCATION_COMMANDS = {
  definition: 'vscode.executeDefinitionProvider',
  type: 'vscode.executeTypeDefinitionProvider',
  implementation: 'vscode.executeImplementationProvider',
  references: 'vscode.executeReferenceProvider',
} as const;
/** VS Code asks tsserver for 256 symbols, and then drops some of those. */
const SYMBOL_CAP = 200;
const MAX_RESOLVED = 100;
/** The kinds of action that are not made from a file's problems. */
const WITHOUT_PROBLEMS = /^(refactor|source\.(organize|sort|removeUnused)Imports)/;
/** Commands that TypeScript attaches to an action only to count its use. */
const BOOKKEEPING = /^_typescript\.did/;
/** Snippets to put round the editor's own selection, and a refactoring that opens a picker. */
const FOR_A_PERSON = /^refactor\.surround|^_typescript\.moveToFileRefactoring/;

export async function execute<T>(command: string, ...args: unknown[]): Promise<T[]> {
  return (await vscode.commands.executeCommand<T[] | undefined>(command, ...args)) ?? [];
}

/** A document, asked about through the editor's providers. A subclass knows when they can be believed. */
export abstract class ProviderDocument implements port.LanguageDocument {
  protected readonly uri: vscode.Uri;

  constructor(
    protected readonly document: vscode.TextDocument,
    protected readonly signal: AbortSignal,
  ) {
    this.uri = document.uri;
  }

  abstract problems(hints: boolean): Promise<port.Problem[]>;

  /** Gives the whole answer to a question, which may be put more than once. */
  protected abstract ask<T>(feature: Feature, question: () => Promise<T[]>): Promise<T[]>;

  /** Runs work while the editor holds the problems that fixes come from: a range's, or with none the file's. */
  protected abstract withProblems<T>(range: port.Range | undefined, work: () => Promise<T>): Promise<T>;

  symbols(): Promise<port.DocumentSymbol[]> {
    return this.put('symbols', async () =>
      (await execute<vscode.DocumentSymbol>('vscode.executeDocumentSymbolProvider', this.uri)).map(convert.fromSymbol),
    );
  }

  locations(kind: port.LocationKind, position: port.Position): Promise<port.SourceRange[]> {
    return this.put(kind, async () =>
      (await this.at<vscode.Location>(LOCATION_COMMANDS[kind], position)).map(convert.fromLocation),
    );
  }

  async hover(position: port.Position): Promise<string> {
    const question = async (): Promise<string[]> =>
      (await this.at<vscode.Hover>('vscode.executeHoverProvider', position)).map(convert.fromHover);
    return (await this.put('hover', question)).join('\n\n');
  }

  calls(direction: 'incoming' | 'outgoing', position: port.Position): Promise<port.NamedRange[]> {
    const at = ({ name, kind, uri }: vscode.CallHierarchyItem, range: vscode.Range): port.NamedRange => ({
      name,
      kind: kind + 1,
      resource: toResource(uri),
      range: convert.fromRange(range),
    });
    const callsOf = async (item: vscode.CallHierarchyItem): Promise<port.NamedRange[]> => {
      if (direction === 'outgoing') {
        const calls = await execute<vscode.CallHierarchyOutgoingCall>('vscode.provideOutgoingCalls', item);
        return calls.map(({ to }) => at(to, to.selectionRange));
      }
      const calls = await execute<vscode.CallHierarchyIncomingCall>('vscode.provideIncomingCalls', item);
      return calls.flatMap(({ from, fromRanges }) => fromRanges.map((range) => at(from, range)));
    };
    return this.put('calls', async () => {
      const items = await this.at<vscode.CallHierarchyItem>('vscode.prepareCallHierarchy', position);
      return (await Promise.all(items.map(callsOf))).flat();
    });
  }

  async prepareRename(position: port.Position): Promise<port.Range | undefined> {
    const [range] = await this.put('rename', async () => {
      const found = await this.renaming<{ range: vscode.Range }>('vscode.prepareRename', position);
      return found ? [convert.fromRange(found.range)] : [];
    });
    return range;
  }

  rename(position: port.Position, newName: string): Promise<port.EditStep[]> {
    return this.put('rename', async () =>
      convert.fromWorkspaceEdit(await this.renaming('vscode.executeDocumentRenameProvider', position, newName)),
    );
  }

  codeActions(range: port.Range): Promise<port.CodeAction[]> {
    const selection = new vscode.Selection(convert.toPosition(range.start), convert.toPosition(range.end));
    const list = (kind: string | undefined, resolveCount: number): Promise<vscode.CodeAction[]> =>
      execute('vscode.executeCodeActionProvider', this.uri, selection, kind, resolveCount);
    const listOf = async (only: string | undefined): Promise<port.CodeAction[]> =>
      (await list(only, 0)).flatMap((action) => {
        // Without `only`, a provider may leave out its actions on the whole file, so those come from the second list.
        if (action.disabled || (!only && isOnFile(action))) return [];
        const { kind, title, command } = action;
        if ([kind?.value, command?.command].some((name) => FOR_A_PERSON.test(name ?? ''))) return [];
        const needsProblems = !WITHOUT_PROBLEMS.test(kind?.value ?? '');
        const resolved = (): Promise<vscode.CodeAction[]> => this.whileOpen(list(kind?.value, MAX_RESOLVED));
        const again = async (): Promise<vscode.CodeAction | undefined> =>
          (await (needsProblems ? this.withProblems(isOnFile(action) ? undefined : range, resolved) : resolved())).find(
            (each) => each.title === title,
          );
        return [toAction(action, again)];
      });
    return this.withProblems(range, () =>
      this.put('code actions', async () => (await Promise.all([listOf(undefined), listOf('source')])).flat()),
    );
  }

  format(indentation: port.Indentation): Promise<port.TextEdit[]> {
    return this.put('formatting', async () =>
      (await execute<vscode.TextEdit>('vscode.executeFormatDocumentProvider', this.uri, indentation)).map(
        convert.fromTextEdit,
      ),
    );
  }

  async workspaceSymbols(query: string): Promise<{ symbols: port.NamedRange[]; capped: boolean }> {
    const symbols = await this.put('workspace symbols', async () =>
      (await execute<vscode.SymbolInformation>('vscode.executeWorkspaceSymbolProvider', query)).map(
        ({ name, kind, containerName, location }) => ({
          name: name.replace(/\(\)$/, ''),
          kind: kind + 1,
          container: containerName,
          ...convert.fromLocation(location),
        }),
      ),
    );
    return { symbols, capped: symbols.length >= SYMBOL_CAP };
  }

  private put<T>(feature: Feature, question: () => Promise<T[]>): Promise<T[]> {
    return this.whileOpen(this.ask(feature, question));
  }

  /** The editor lets go of a document with no tab when it likes. What it says then is void, and the call starts again. */
  private whileOpen<T>(answer: Promise<T>): Promise<T> {
    return answer.finally(() => {
      if (this.document.isClosed)
        throw new GatewayError('UNAVAILABLE', 'The editor closed the file meanwhile. Call again.');
    });
  }

  private at<T>(command: string, position: port.Position): Promise<T[]> {
    return execute(command, this.uri, convert.toPosition(position));
  }

  private async renaming<T>(command: string, position: port.Position, ...rest: string[]): Promise<T | undefined> {
    try {
      return await vscode.commands.executeCommand<T>(command, this.uri, convert.toPosition(position), ...rest);
    } catch (error) {
      // The editor's own words for having no provider, or no answer from one.
      if (/^No result/.test(messageOf(error))) return undefined;
      throw new GatewayError('INVALID_INPUT', `The rename was refused: ${messageOf(error)}`);
    }
  }
}

function isOnFile({ kind }: vscode.CodeAction): boolean {
  return kind !== undefined && vscode.CodeActionKind.Source.contains(kind);
}

/**
 * The editor resolves actions only while it lists them, so one that has no edit yet is listed `again`. So is one on
 * the whole file, since the first list waited only for the problems in its range.
 */
function toAction(listed: vscode.CodeAction, again: () => Promise<vscode.CodeAction | undefined>): port.CodeAction {
  return {
    title: listed.title,
    kind: listed.kind?.value ?? '',
    preferred: listed.isPreferred ?? false,
    async resolve() {
      const action = listed.edit && !isOnFile(listed) ? listed : await again();
      if (!action) throw new GatewayError('CONFLICT', 'The actions have changed. List them again.');
      const { command = '', arguments: args = [] } = action.command ?? {};
      const run = async (): Promise<port.EditStep[]> => {
        await vscode.commands.executeCommand(command, ...(args as unknown[]));
        return [];
      };
      return {
        steps: convert.fromWorkspaceEdit(action.edit),
        command: command === '' || BOOKKEEPING.test(command) ? undefined : run,
      };
    },
  };
}
