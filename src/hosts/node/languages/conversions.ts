import { fileURLToPath, pathToFileURL } from 'node:url';
import type * as lsp from 'vscode-languageserver-protocol';
import type { DocumentSymbol, EditStep, Problem, SourceRange } from '../../../ports/languages';
import type { Resource } from '../../../ports/resource';

export function uriOf(resource: Resource): string {
  return pathToFileURL(resource).href;
}

export function resourceOf(uri: string): Resource {
  if (!uri.startsWith('file:')) return uri.replace(/^([^:]+):(?!\/\/)\/?/, '$1:///');
  // Servers differ in the case of a drive letter, and resources are compared as text.
  return fileURLToPath(uri).replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

export function toSourceRanges(found: lsp.Definition | lsp.LocationLink[] | null): SourceRange[] {
  return [found ?? []]
    .flat()
    .map((place) =>
      'targetUri' in place
        ? { resource: resourceOf(place.targetUri), range: place.targetSelectionRange }
        : { resource: resourceOf(place.uri), range: place.range },
    );
}

export function toSymbols(found: (DocumentSymbol | lsp.SymbolInformation)[] | null): DocumentSymbol[] {
  return (found ?? []).map((symbol) => {
    if (!('location' in symbol)) return symbol;
    const { name, kind, containerName, location } = symbol;
    const { range } = location;
    return { name: containerName ? `${containerName}.${name}` : name, kind, range, selectionRange: range };
  });
}

export function toMarkdown(hover: lsp.Hover | null): string {
  return [hover?.contents ?? []]
    .flat()
    .map((part) => {
      if (typeof part === 'string') return part;
      return 'language' in part ? `\`\`\`${part.language}\n${part.value}\n\`\`\`` : part.value;
    })
    .join('\n\n');
}

export function toProblem({ range, severity = 1, message, code, source }: lsp.Diagnostic): Problem {
  return { range, severity, message: typeof message === 'string' ? message : message.value, code, source };
}

export function toSteps(edit: lsp.WorkspaceEdit | null | undefined): EditStep[] {
  if (!edit?.documentChanges) {
    return Object.entries(edit?.changes ?? {}).map(([uri, edits]) => ({
      kind: 'edit',
      resource: resourceOf(uri),
      edits,
    }));
  }
  return edit.documentChanges.map((change): EditStep => {
    // Snippet edits come only to a client that asks for them.
    if (!('kind' in change)) {
      return { kind: 'edit', resource: resourceOf(change.textDocument.uri), edits: change.edits as lsp.TextEdit[] };
    }
    if (change.kind === 'delete') return { kind: 'delete', resource: resourceOf(change.uri) };
    const overwrite = change.options?.overwrite ?? false;
    if (change.kind === 'create') return { kind: 'create', resource: resourceOf(change.uri), overwrite };
    return { kind: 'move', resource: resourceOf(change.oldUri), to: resourceOf(change.newUri), overwrite };
  });
}
