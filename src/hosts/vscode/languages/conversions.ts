import * as vscode from 'vscode';
import { GatewayError } from '../../../ports/errors';
import type * as port from '../../../ports/languages';
import { toResource } from '../uris';

/** An entry of a `WorkspaceEdit`: a file operation, a text edit or a snippet. */
interface Entry {
  readonly uri?: vscode.Uri;
  readonly from?: vscode.Uri;
  readonly to?: vscode.Uri;
  readonly options?: { overwrite?: boolean; contents?: unknown };
  readonly range?: vscode.Range;
  readonly edit?: unknown;
}

export function toPosition({ line, character }: port.Position): vscode.Position {
  return new vscode.Position(line, character);
}

export function fromRange({ start, end }: vscode.Range): port.Range {
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}

export function fromLocation(place: vscode.Location | vscode.LocationLink): port.SourceRange {
  return 'targetUri' in place
    ? { resource: toResource(place.targetUri), range: fromRange(place.targetSelectionRange ?? place.targetRange) }
    : { resource: toResource(place.uri), range: fromRange(place.range) };
}

/** The editor counts kinds and severities from 0, and LSP from 1. */
export function fromSymbol({
  name,
  kind,
  range,
  selectionRange,
  children,
}: vscode.DocumentSymbol): port.DocumentSymbol {
  return {
    name,
    kind: (kind + 1) as port.DocumentSymbol['kind'],
    range: fromRange(range),
    selectionRange: fromRange(selectionRange),
    children: children.map(fromSymbol),
  };
}

export function fromDiagnostic({ range, severity, message, code, source }: vscode.Diagnostic): port.Problem {
  return {
    range: fromRange(range),
    severity: severity + 1,
    message,
    code: typeof code === 'object' ? code.value : code,
    source,
  };
}

export function fromHover({ contents }: vscode.Hover): string {
  return (contents as (string | { value: string })[])
    .map((part) => (typeof part === 'string' ? part : part.value))
    .join('\n\n');
}

export function fromTextEdit({ range, newText }: vscode.TextEdit): port.TextEdit {
  return { range: fromRange(range), newText };
}

export function fromWorkspaceEdit(edit: vscode.WorkspaceEdit | undefined): port.EditStep[] {
  // `entries()` leaves out file operations and snippets without a sign, and the API has no other way to read them.
  // Should an editor lack this method, a refusal is better than a part of the edit.
  const entries = edit ? (edit as { _allEntries?: () => Entry[] })._allEntries?.() : [];
  if (!entries) throw unsupportedEdit();
  const steps: port.EditStep[] = [];
  // The text edits between two file operations all refer to the text as it was before any of them.
  const pending = new Map<string, port.TextEdit[]>();
  for (const entry of entries) {
    if (!entry.uri) {
      pending.clear();
      steps.push(...fileSteps(entry));
      continue;
    }
    const resource = toResource(entry.uri);
    const edits = pending.get(resource) ?? [];
    if (edits.length === 0) steps.push({ kind: 'edit', resource, edits });
    edits.push(textEditOf(entry));
    pending.set(resource, edits);
  }
  return steps;
}

function fileSteps({ from, to, options: { overwrite = false, contents } = {} }: Entry): port.EditStep[] {
  if (from && to) return [{ kind: 'move', resource: toResource(from), to: toResource(to), overwrite }];
  if (from) return [{ kind: 'delete', resource: toResource(from) }];
  if (!to || (contents !== undefined && !(contents instanceof Uint8Array))) throw unsupportedEdit();
  const resource = toResource(to);
  const text = { range: fromRange(new vscode.Range(0, 0, 0, 0)), newText: new TextDecoder().decode(contents) };
  return [
    { kind: 'create', resource, overwrite },
    ...(contents ? [{ kind: 'edit' as const, resource, edits: [text] }] : []),
  ];
}

function textEditOf({ edit, range }: Entry): port.TextEdit {
  if (edit instanceof vscode.TextEdit) return fromTextEdit(edit);
  if (!range || !(edit instanceof vscode.SnippetString)) throw unsupportedEdit();
  // Each tab stop gives way to its default text.
  const newText = edit.value.replace(
    /\\([$}\\])|\$\d+|\$\{\d+(?::((?:\\.|[^\\}])*))?\}/g,
    (_, escaped?: string, placeholder = '') => escaped ?? (placeholder as string).replace(/\\([$}\\])/g, '$1'),
  );
  return { range: fromRange(range), newText };
}

function unsupportedEdit(): GatewayError {
  return new GatewayError('UNSUPPORTED', 'This edit is of a kind that only the editor can apply. Ask the user to.');
}
