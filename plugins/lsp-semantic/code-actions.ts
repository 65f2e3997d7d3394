import { GatewayError, z, type CodeAction, type Inquiry, type Parsed, type Range, type Subject } from '../../src/sdk';
import { checkPosition, positionInput, targetOf } from './position';

export const actionsInput = {
  ...positionInput,
  endLine: z.number().int().min(1).optional().describe('End of a selection'),
  endCharacter: z.number().int().min(0).optional().describe('From 0'),
};

/** The actions at a place, each title once, fixes first. */
export async function actionsAt(
  input: Parsed<typeof actionsInput>,
  inquiry: Inquiry,
): Promise<{ subject: Subject; actions: CodeAction[] }> {
  const { subject, range } = await selectionOf(input, inquiry);
  const byTitle = new Map<string, CodeAction>();
  for (const action of await subject.document.codeActions(range)) {
    if (!byTitle.has(action.title)) byTitle.set(action.title, action);
  }
  const rank = ({ kind }: CodeAction): number => ['refactor', 'source'].findIndex((top) => kind.startsWith(top));
  return { subject, actions: [...byTitle.values()].sort((a, b) => rank(a) - rank(b)) };
}

/** A line with no character means its text, and a file alone its start. */
async function selectionOf(
  input: Parsed<typeof actionsInput>,
  inquiry: Inquiry,
): Promise<{ subject: Subject; range: Range }> {
  const { symbol, line = 1, character, endLine, endCharacter } = input;
  const subject = await targetOf(symbol === undefined ? { ...input, line, character: character ?? 0 } : input, inquiry);
  const { lines } = subject.source;
  const wholeLine = symbol === undefined && character === undefined && input.line !== undefined;
  const indent = Math.max(0, lines.line(line - 1).search(/\S/));
  const start = wholeLine ? { line: line - 1, character: indent } : subject.position;
  if (!wholeLine && endLine === undefined && endCharacter === undefined)
    return { subject, range: { start, end: start } };

  const last = endLine ?? start.line + 1;
  checkPosition(subject, last, endCharacter ?? 0);
  const end = { line: last - 1, character: endCharacter ?? lines.line(last - 1).length };
  if (lines.offsetAt(end) < lines.offsetAt(start)) {
    throw new GatewayError('INVALID_INPUT', 'The selection ends before it starts. Correct endLine or endCharacter.');
  }
  return { subject, range: { start, end } };
}
