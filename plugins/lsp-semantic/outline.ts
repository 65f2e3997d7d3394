import { comparePositions, type DocumentSymbol, type Position, type Range, type SourceText } from '../../src/sdk';
import { nameParts } from './symbol-name';

/** In the order of LSP's `SymbolKind`, which counts from 1. */
const KINDS =
  'file module namespace package class method property field constructor enum interface function variable constant string number boolean array object key null member struct event operator type'.split(
    ' ',
  );
const CALLABLE = ['function', 'method', 'constructor'];

export interface Entry {
  readonly name: string;
  readonly kind: string;
  /** Its name, after those of the symbols around it. */
  readonly parts: readonly string[];
  /** 1 at the top of the file. */
  readonly depth: number;
  /** Whether it is within a function's body or a variable's value. */
  readonly inner: boolean;
  readonly range: Range;
  readonly nameRange: Range;
}

export function kindName(kind: number): string {
  return KINDS[kind - 1] ?? 'symbol';
}

export function isCallable(kind: string): boolean {
  return CALLABLE.includes(kind);
}

/** A file's symbols in the order of its text, each before its members. Overloads count as one. */
export function outlineOf(symbols: readonly DocumentSymbol[], parent?: Entry, entries: Entry[] = []): Entry[] {
  const inner =
    parent !== undefined && (parent.inner || isCallable(parent.kind) || /^(variable|constant)$/.test(parent.kind));
  let previous: { at: number; entry: Entry } | undefined;
  for (const symbol of symbols.toSorted((a, b) => comparePositions(a.range.start, b.range.start))) {
    const { name, range, selectionRange: nameRange, children = [] } = symbol;
    const kind = kindName(symbol.kind);
    const parts = [...(parent?.parts ?? []), ...nameParts(name)];
    if (previous?.entry.name === name && previous.entry.kind === kind && isCallable(kind) && !name.includes(' ')) {
      previous.entry = entries[previous.at] = { ...previous.entry, range: { ...previous.entry.range, end: range.end } };
    } else {
      const entry = { name, kind, parts, depth: (parent?.depth ?? 0) + 1, inner, range, nameRange };
      previous = { at: entries.push(entry) - 1, entry };
    }
    outlineOf(children, previous.entry, entries);
  }
  return entries;
}

/** Where a symbol's name stands. Some servers give the whole declaration for it. */
export function namePosition({ parts, nameRange }: Pick<Entry, 'parts' | 'nameRange'>, lines: SourceText): Position {
  return lines.occurrences(parts.at(-1) ?? '', 1, nameRange)[0] ?? nameRange.start;
}

/** `12` or `12-40`, from lines that count from 1. */
export function lineSpan(line: number, endLine: number): string {
  return line === endLine ? `${line}` : `${line}-${endLine}`;
}
