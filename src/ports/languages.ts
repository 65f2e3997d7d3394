import type { Diagnostic, DocumentSymbol, Location, Position, Range, TextEdit } from 'vscode-languageserver-types';
import { GatewayError } from './errors';
import type { Resource } from './resource';
import { token } from './token';

export type { DocumentSymbol, Position, Range, TextEdit };

/** A file as a language server is to see it. */
export interface SourceFile {
  readonly resource: Resource;
  readonly text: string;
  readonly encoding: string;
}

export interface SourceRange extends Pick<Location, 'range'> {
  readonly resource: Resource;
}

export interface NamedRange extends SourceRange {
  readonly name: string;
  /** An LSP `SymbolKind`. */
  readonly kind: number;
  readonly container?: string;
}

export interface Problem extends Pick<Diagnostic, 'range' | 'code' | 'source'> {
  /** 1 is an error and 4 a hint, as in LSP. */
  readonly severity: number;
  readonly message: string;
}

/** One step of a language server's edit. Steps apply in order. */
export type EditStep =
  | { readonly kind: 'edit'; readonly resource: Resource; readonly edits: readonly TextEdit[] }
  | { readonly kind: 'create'; readonly resource: Resource; readonly overwrite: boolean }
  | { readonly kind: 'delete'; readonly resource: Resource }
  | { readonly kind: 'move'; readonly resource: Resource; readonly to: Resource; readonly overwrite: boolean };

export interface CodeAction {
  readonly title: string;
  readonly kind: string;
  readonly preferred: boolean;
  /** Its edit. An action that has none may have a command, which gives any edit that it asks for. */
  resolve(): Promise<{ steps: EditStep[]; command?: () => Promise<EditStep[]> }>;
}

export interface Indentation {
  readonly tabSize: number;
  readonly insertSpaces: boolean;
}

export type LocationKind = 'definition' | 'type' | 'implementation' | 'references';

/** A file that its language server has open. A method waits until the server is ready, or fails with `NO_PROVIDER`. */
export interface LanguageDocument {
  symbols(): Promise<DocumentSymbol[]>;
  locations(kind: LocationKind, position: Position): Promise<SourceRange[]>;
  /** Markdown. */
  hover(position: Position): Promise<string>;
  /** Incoming: each call, under its caller's name. Outgoing: the declaration of each function that is called. */
  calls(direction: 'incoming' | 'outgoing', position: Position): Promise<NamedRange[]>;
  /** What a rename would replace. Fails with `INVALID_INPUT` if the server gives a reason to refuse. */
  prepareRename(position: Position): Promise<Range | undefined>;
  rename(position: Position, newName: string): Promise<EditStep[]>;
  codeActions(range: Range): Promise<CodeAction[]>;
  format(indentation: Indentation): Promise<TextEdit[]>;
  /** Hints may be left out unless they are asked for. */
  problems(hints: boolean): Promise<Problem[]>;
  /** Searches every project that this file's server has loaded. */
  workspaceSymbols(query: string): Promise<{ symbols: NamedRange[]; capped: boolean }>;
}

export interface FileChange {
  readonly resource: Resource;
  readonly kind: 'created' | 'changed' | 'deleted';
}

/** The family of the languages that tsserver serves. */
export const TYPESCRIPT = 'typescript';

/** The part of tsserver's own protocol that both hosts can reach. */
export interface TypeScriptServer {
  /** The body of the answer to a request about a file, which need not be open. Undefined if no project holds it. */
  request(command: `${'syntactic' | 'semantic' | 'suggestion'}DiagnosticsSync`, file: Resource): Promise<unknown>;
  reloadProjects(): Promise<void>;
  restart(): Promise<void>;
}

/** Language servers. Resources are under the name that the user opened their folder by, if there is an editor. */
export interface Languages {
  /** Names the server of a file, judging by its name. Files of one family can refer to each other. */
  familyOf(resource: Resource): string | undefined;
  /** Whether a family's server is running, and so must hear of changes. */
  isRunning(family: string): boolean;
  /** Gives the server this text. Only the last 40 files or so stay open. */
  open(file: SourceFile, signal: AbortSignal): Promise<LanguageDocument>;
  isOpen(resource: Resource): boolean;
  /** Grows whenever a file is opened or closed, which can load or unload a project. */
  readonly turnover: number;
  /** Passes on changes to the disk, and closes deleted files. */
  notify(changes: readonly FileChange[]): Promise<void>;
  readonly typescript: TypeScriptServer;
}
export const Languages = token<Languages>('Languages');

export function noProvider(message: string): GatewayError {
  return new GatewayError<'NO_PROVIDER'>('NO_PROVIDER', message);
}

export function notReady(whatHappened: string): GatewayError {
  return new GatewayError<'NOT_READY'>('NOT_READY', `${whatHappened} Nothing was changed. Call again in a moment.`);
}
