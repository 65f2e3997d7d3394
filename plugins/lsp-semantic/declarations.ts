import { GatewayError, shorten, showPath, touches, type Inquiry, type Located, type Subject } from '../../src/sdk';
import { lineSpan, outlineOf, type Entry } from './outline';
import { endsWithParts, nameParts } from './symbol-name';
import { searchSymbols } from './symbol-search';

const MAX_LISTED = 20;

export interface Declaration {
  readonly subject: Subject;
  readonly entry: Entry;
}

export function ambiguous(symbol: string, candidates: readonly string[], advice: string): GatewayError {
  const more = candidates.length > MAX_LISTED ? `\nand ${candidates.length - MAX_LISTED} more` : '';
  const listed = candidates.slice(0, MAX_LISTED).map((candidate) => shorten(candidate, 200));
  return new GatewayError<'AMBIGUOUS_SYMBOL'>(
    'AMBIGUOUS_SYMBOL',
    `${symbol} fits several. ${advice}\n${listed.join('\n')}${more}`,
  );
}

/** The declarations in a file that a name fits. Those within functions count only if no other does. */
export async function declarationsIn(subject: Subject, symbol: string, line?: number): Promise<Declaration[]> {
  const wanted = nameParts(symbol);
  const all = outlineOf(await subject.document.symbols()).filter(({ parts }) => endsWithParts(parts, wanted));
  let fitting = all.some(({ inner }) => !inner) ? all.filter(({ inner }) => !inner) : all;
  if (line !== undefined) {
    const onLine = { start: { line: line - 1, character: 0 }, end: { line: line - 1, character: Infinity } };
    const named = all.filter(({ nameRange, range }) => [nameRange, range].some(({ start }) => start.line === line - 1));
    fitting = named.length > 0 ? named : all.filter(({ range }) => touches(range, onLine)).slice(-1);
  }
  return fitting.map((entry) => ({ subject, entry }));
}

/** The one declaration that a name means, in a file or else in the whole workspace. */
export async function findDeclaration(
  inquiry: Inquiry,
  { symbol, path, line }: { symbol: string; path?: Located; line?: number },
): Promise<Declaration> {
  const name = nameParts(symbol).at(-1) ?? '';
  let files = path ? [path] : [];
  let doubt = '';
  if (!path && name !== '') {
    const { visible, capped, note } = await searchSymbols(name, inquiry);
    doubt = note ? ` ${note}` : '';
    const exact = visible.filter(({ found }) => nameParts(found.name).at(-1) === name);
    files = [...new Map(exact.map((each) => [each.shown, each.path])).values()];
    // A server lists exact names first, so a cut list that has others too has all of these.
    if (files.length > 2 * MAX_LISTED || (capped && exact.length === visible.length)) {
      throw ambiguous(
        symbol,
        files.map(({ relative }) => relative),
        'Pass path:',
      );
    }
  }
  const all: Declaration[] = [];
  for (const file of files) all.push(...(await declarationsIn(await inquiry.open(file), symbol, line)));
  const outer = all.filter(({ entry }) => !entry.inner);
  const only = theOnly(symbol, outer.length > 0 ? outer : all, inquiry);
  if (only) return only;
  const where = `${path?.relative ?? 'the workspace'}${line === undefined ? '' : ` at line ${line}`}`;
  const lister = path ? 'get_document_symbols' : 'get_workspace_symbols';
  throw new GatewayError(
    'NOT_FOUND',
    `No symbol ${symbol} is declared in ${where}. Look for its name with ${lister}.${doubt}`,
  );
}

export function theOnly(symbol: string, found: readonly Declaration[], inquiry: Inquiry): Declaration | undefined {
  if (found.length <= 1) return found[0];
  const candidates = found.map(({ subject, entry: { kind, parts, range } }) => {
    const lines = lineSpan(range.start.line + 1, range.end.line + 1);
    return `${showPath(subject.path, inquiry)}:${lines} ${kind} ${parts.join('.')}`;
  });
  throw ambiguous(symbol, candidates, 'Pass path and line, or a fuller name:');
}
