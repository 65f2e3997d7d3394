import nodePath from 'node:path';
import { GatewayError } from '../../../ports/errors';
import type { CodeAction, EditStep, NamedRange, Problem, Range } from '../../../ports/languages';
import { indentationOf, touches } from '../../../workspace/languages';
import { rangeOfSpan, typeScriptProblems, type Span } from '../../../workspace/languages/typescript';
import { ServerDocument } from './server-document';
import { askTsserver, typeScriptServer } from './typescript-requests';

interface FileEdits {
  readonly fileName: string;
  readonly textChanges: readonly (Span & { newText: string })[];
}

interface Fix {
  readonly description: string;
  readonly changes: FileEdits[];
  readonly fixId?: string;
  readonly fixAllDescription?: string;
}

interface Refactor {
  readonly name: string;
  readonly actions: { name: string; description: string; kind?: string; notApplicableReason?: string }[];
}

interface NavtoItem extends Span {
  readonly name: string;
  readonly kind: string;
  readonly file: string;
  readonly containerName?: string;
}

const MAX_PROBLEMS_TO_FIX = 50;
const MAX_SYMBOLS = 5000;
const IMPORT_ACTIONS = [
  ['Organize Imports', 'source.organizeImports', 'All'],
  ['Sort Imports', 'source.sortImports', 'SortAndCombine'],
  ['Remove Unused Imports', 'source.removeUnusedImports', 'RemoveUnused'],
] as const;
/** LSP's kind for each of tsserver's; any other is a variable. */
const SYMBOL_KINDS: Partial<Record<string, number>> = {
  module: 2,
  class: 5,
  method: 6,
  property: 7,
  getter: 7,
  setter: 7,
  enum: 10,
  interface: 11,
  function: 12,
  'local function': 12,
  'enum member': 22,
};

/**
 * A TypeScript or JavaScript file. Some questions go straight to tsserver, as typescript-language-server gives
 * problems and fixes only after a delay, searches one project for symbols, and creates a refactoring's files itself.
 */
export class TypeScriptDocument extends ServerDocument {
  override problems(hints: boolean): Promise<Problem[]> {
    this.keepOpen();
    const server = typeScriptServer(() => this.server.process);
    return typeScriptProblems(server, this.file.resource, hints);
  }

  override async workspaceSymbols(searchValue: string): Promise<{ symbols: NamedRange[]; capped: boolean }> {
    const found = await this.tsserver<NavtoItem[]>('navto', { searchValue, maxResultCount: MAX_SYMBOLS });
    const symbols = found
      .filter(({ kind }) => kind !== 'alias')
      .map((item) => ({
        name: item.name,
        kind: SYMBOL_KINDS[item.kind] ?? 13,
        container: item.containerName,
        resource: nodePath.normalize(item.file),
        range: rangeOfSpan(item),
      }));
    return { symbols, capped: found.length >= MAX_SYMBOLS };
  }

  override async codeActions(range: Range): Promise<CodeAction[]> {
    const { resource: file, text } = this.file;
    const { tabSize, insertSpaces } = indentationOf(text);
    const formatOptions = { tabSize, indentSize: tabSize, convertTabsToSpaces: insertSpaces, newLineCharacter: '\n' };
    await this.tsserver('configure', { file, formatOptions });
    const scope = { type: 'file', args: { file } };
    const imports = IMPORT_ACTIONS.map(([title, kind, mode]) =>
      action(title, kind, () => this.tsserver('organizeImports', { scope, mode })),
    );
    return [...(await this.fixes(range, scope)), ...(await this.refactorings(range)), ...imports];
  }

  /** tsserver answers in order, so an answer cannot come before the project has loaded. */
  protected override ready(): Promise<void> {
    return Promise.resolve();
  }

  protected override async ask<T>(...question: Parameters<ServerDocument['ask']>): Promise<T | null> {
    const answer = await super.ask<T>(...question);
    // Nothing is also the answer when tsserver has died.
    if (!answer || (Array.isArray(answer) && answer.length === 0)) await this.tsserver('status', {});
    return answer;
  }

  private async fixes(range: Range, scope: object): Promise<CodeAction[]> {
    const supported = new Set(await this.tsserver<string[]>('getSupportedCodeFixes', { file: this.file.resource }));
    const problems = (await this.problems(true)).filter(
      (problem) => touches(problem.range, range) && supported.has(String(problem.code)),
    );
    const actions: CodeAction[] = [];
    for (const { range: at, code } of problems.slice(0, MAX_PROBLEMS_TO_FIX)) {
      const fixes = await this.tsserver<Fix[]>('getCodeFixes', { ...this.argumentsFor(at), errorCodes: [code] });
      for (const { description, changes, fixId, fixAllDescription } of fixes) {
        if (changes.length > 0) actions.push(action(description, 'quickfix', () => Promise.resolve(changes)));
        if (changes.length === 0 || !fixId || !fixAllDescription) continue;
        const all = async (): Promise<FileEdits[]> =>
          (await this.tsserver<{ changes: FileEdits[] }>('getCombinedCodeFix', { scope, fixId })).changes;
        actions.push(action(fixAllDescription, 'quickfix', all));
      }
    }
    return actions;
  }

  private async refactorings(range: Range): Promise<CodeAction[]> {
    const at = { ...this.argumentsFor(range), triggerReason: 'invoked' };
    return (await this.tsserver<Refactor[]>('getApplicableRefactors', at)).flatMap(({ name: refactor, actions }) =>
      actions
        .filter(({ notApplicableReason }) => !notApplicableReason)
        .map(({ name, description, kind = 'refactor' }) =>
          action(description, kind, async () => {
            const { edits, notApplicableReason } = await this.tsserver<{
              edits: FileEdits[];
              notApplicableReason?: string;
            }>('getEditsForRefactor', { ...at, refactor, action: name });
            if (notApplicableReason) throw new GatewayError('UNSUPPORTED', notApplicableReason);
            return edits;
          }),
        ),
    );
  }

  private argumentsFor({ start, end }: Range): object {
    const [startLine, startOffset] = [start.line + 1, start.character + 1];
    return { file: this.file.resource, startLine, startOffset, endLine: end.line + 1, endOffset: end.character + 1 };
  }

  private tsserver<T>(command: string, args: object): Promise<T> {
    this.keepOpen();
    return askTsserver(this.server.process, command, args, this.signal);
  }
}

function action(title: string, kind: string, edits: () => Promise<FileEdits[]>): CodeAction {
  return { title, kind, preferred: false, resolve: async () => ({ steps: (await edits()).map(toStep) }) };
}

/** A new file's text comes as an insertion at line 0, which is before the first. */
function toStep({ fileName, textChanges }: FileEdits): EditStep {
  const top = { line: 0, character: 0 };
  const edits = textChanges.map(({ newText, ...span }) => ({
    newText,
    range: span.start.line === 0 ? { start: top, end: top } : rangeOfSpan(span),
  }));
  return { kind: 'edit', resource: nodePath.normalize(fileName), edits };
}
