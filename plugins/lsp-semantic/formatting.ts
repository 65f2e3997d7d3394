import { indentationOf, type Inquiry, type Located } from '../../src/sdk';
import { checkLineEnds, planOf, type Plan } from './edits';

/** The edits that format a file, in the indentation that it already uses. */
export async function planFormat(path: Located, inquiry: Inquiry): Promise<Plan> {
  const subject = await inquiry.open(path);
  const { resource, text, lines } = subject.source;
  const withLf = (some: string): string => some.replaceAll('\r\n', '\n');
  checkLineEnds(path, text, subject.family);
  const all = await subject.document.format(indentationOf(text));
  const edits = all.filter(({ range, newText }) => withLf(lines.slice(range)) !== withLf(newText));
  return planOf([{ kind: 'edit', resource, edits }], subject, inquiry);
}
