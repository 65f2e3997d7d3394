import { GatewayError, path, z, type Inquiry, type Parsed, type Position, type Subject } from '../../src/sdk';
import { ambiguous, declarationsIn, findDeclaration, theOnly } from './declarations';
import { namePosition, outlineOf } from './outline';
import { nameParts } from './symbol-name';

const MAX_USES_TRIED = 30;

export const symbolInput = z.string().trim().min(1).max(500);

/** The arguments that point at a place in the code. */
export const positionInput = {
  path: path('File', { mustExist: true }).optional(),
  symbol: symbolInput.optional().describe('Name, or Class.method'),
  line: z.number().int().min(1).optional().describe('From 1'),
  character: z.number().int().min(0).optional().describe('From 0; not with symbol'),
};
export type PositionInput = Parsed<typeof positionInput>;

export interface Target extends Subject {
  readonly position: Position;
}

/** Opens the file that the arguments point into, and finds the place. */
export async function targetOf(input: PositionInput, inquiry: Inquiry): Promise<Target> {
  const { path: file, symbol, line, character } = input;
  if (symbol !== undefined && !file) {
    const { subject, entry } = await findDeclaration(inquiry, { symbol, line });
    return { ...subject, position: namePosition(entry, subject.source.lines) };
  }
  if (!file || (symbol === undefined && line === undefined)) {
    throw new GatewayError('INVALID_INPUT', 'No position was given. Pass symbol, or path with line and character.');
  }
  const subject = await inquiry.open(file);
  if (line !== undefined) checkPosition(subject, line, character ?? 0);
  if (line !== undefined && character !== undefined && symbol === undefined) {
    return { ...subject, position: { line: line - 1, character } };
  }
  const position =
    symbol === undefined ? startOfLine(subject, (line ?? 1) - 1) : byName(subject, symbol, input, inquiry);
  return { ...subject, position: await position };
}

/** Takes a line that counts from 1. */
export function checkPosition(
  { path: { relative }, source: { lines } }: Subject,
  line: number,
  character: number,
): void {
  if (line > lines.lineCount) {
    throw new GatewayError(
      'INVALID_INPUT',
      `${relative} ends at line ${lines.lineCount}, before line ${line}. Read it again.`,
    );
  }
  const { length } = lines.line(line - 1);
  if (character > length) {
    const problem = `Line ${line} of ${relative} ends at character ${length}, before ${character}.`;
    throw new GatewayError('INVALID_INPUT', `${problem} Pass symbol instead of counting.`);
  }
}

/** A line alone means what it declares, or else its first word. */
async function startOfLine({ document, source: { lines } }: Subject, line: number): Promise<Position> {
  const declared = outlineOf(await document.symbols()).find(({ nameRange }) => nameRange.start.line === line);
  return declared ? namePosition(declared, lines) : { line, character: Math.max(0, lines.line(line).search(/\S/)) };
}

async function byName(
  subject: Subject,
  symbol: string,
  { line, character }: PositionInput,
  inquiry: Inquiry,
): Promise<Position> {
  const { lines } = subject.source;
  const parts = nameParts(symbol);
  const name = parts.at(-1) ?? '';
  const onLine =
    line === undefined ? undefined : { start: { line: line - 1, character: 0 }, end: { line, character: 0 } };
  // A use is written as it was given, such as `console.log`, or else by its last part, such as a method's call.
  const written = lines.occurrences(symbol, MAX_USES_TRIED, onLine).map((at) => ({
    line: at.line,
    character: at.character + Math.max(0, symbol.lastIndexOf(name)),
  }));
  const uses = written.length > 0 || !onLine ? written : lines.occurrences(name, MAX_USES_TRIED, onLine);
  const pointed = character === undefined ? undefined : uses.findLast((at) => at.character <= character);
  if (pointed && onLine) return pointed;

  const declared = theOnly(symbol, await declarationsIn(subject, symbol, line), inquiry);
  const declaredAt = declared && namePosition(declared.entry, lines);
  if (declaredAt && (!onLine || uses.length === 0 || declaredAt.line === onLine.start.line)) return declaredAt;

  // Imports and parameters are in no outline. Uses that lead to one definition are one symbol.
  const meanings = new Map<string, Position>();
  for (const use of uses) {
    const [definition] = uses.length > 1 ? await subject.document.locations('definition', use) : [];
    const key = JSON.stringify(definition);
    if (definition && !meanings.has(key)) meanings.set(key, use);
  }
  if (meanings.size > 1) {
    const candidates = Array.from(
      meanings.values(),
      (at) => `${at.line + 1}:${at.character} ${lines.line(at.line).trim()}`,
    );
    throw ambiguous(symbol, candidates, 'Pass line, or line and character:');
  }
  const [found = uses[0]] = meanings.values();
  if (found) return found;
  const where = `${subject.path.relative}${line === undefined ? '' : ` at line ${line}`}`;
  throw new GatewayError('NOT_FOUND', `There is no symbol ${symbol} in ${where}. List them with get_document_symbols.`);
}
