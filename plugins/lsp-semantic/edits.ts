import {
  GatewayError,
  rangeOutput,
  shorten,
  showPath,
  showRange,
  SourceText,
  TYPESCRIPT,
  underPath,
  versionOf,
  z,
} from '../../src/sdk';
import { codeOf, comparePositions } from '../../src/sdk';
import type { Change, EditStep, Inquiry, Located, Operation, Resource, Splice, Subject, TextEdit } from '../../src/sdk';

export const editOutput = z.object({
  path: z.string(),
  ...rangeOutput,
  newText: z.string().describe('What replaces the range'),
});
export type ShownEdit = z.infer<typeof editOutput>;

/** A language server's edit, checked and ready for `Changes`. */
export interface Plan {
  readonly operations: Operation[];
  /** The text edits, in order of path and position. */
  readonly edits: ShownEdit[];
}

/** The files that a plan reads or changes. */
export function filesOf({ operations }: Plan): Located[] {
  return operations.flatMap((step) =>
    'path' in step ? [step.path] : 'from' in step ? [step.from, step.to] : [step.to],
  );
}

export function renderEdit(edit: ShownEdit, previous: ShownEdit | undefined): string {
  const { line, character, endLine, endCharacter, newText } = edit;
  const end = endLine === line ? endCharacter : `${endLine}:${endCharacter}`;
  return underPath(edit, previous, `${line}:${character}-${end} ${JSON.stringify(shorten(newText, 3000))}`);
}

/** Edits as splices, in order. Insertions at one place keep the order that they came in. */
export function toSplices(edits: readonly TextEdit[], lines: SourceText): Splice[] {
  const splices: Splice[] = [];
  const sorted = edits
    .map(({ range, newText }) => ({
      start: lines.offsetAt(range.start),
      end: lines.offsetAt(range.end),
      text: newText,
    }))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  for (const splice of sorted) {
    const last = splices.at(-1);
    if (splice.end < splice.start || (last && splice.start < last.end)) {
      throw new GatewayError(
        'UNSUPPORTED',
        "The language server's edits overlap, so none was applied. Edit the text instead.",
      );
    }
    if (last?.end === splice.start)
      splices[splices.length - 1] = { ...last, end: splice.end, text: last.text + splice.text };
    else splices.push(splice);
  }
  return splices;
}

/** Turns a server's steps into one change. One step that the caller may not take refuses them all. */
export async function planOf(steps: readonly EditStep[], origin: Subject, inquiry: Inquiry): Promise<Plan> {
  const locate = await locateAll(steps, inquiry);
  const plan: Plan = { operations: [], edits: [] };
  /** The files that an earlier step made or changed, whose text is known only when the change runs. */
  const altered = new Set<Resource>();
  /** The new files that are still empty, and which operation makes each. */
  const blank = new Map<Resource, number>();
  const create = (path: Located): void => {
    if (!path.exists) blank.set(path.resource, plan.operations.length);
    plan.operations.push({ kind: 'write', path, content: '', overwrite: path.exists });
    altered.add(path.resource);
  };

  for (const step of steps) {
    const path = locate(step.resource);
    if (step.kind === 'delete' || step.kind === 'move') blank.clear();
    if (step.kind === 'delete') plan.operations.push({ kind: 'delete', path });
    else if (step.kind === 'create') {
      if (!path.exists || step.overwrite) create(path);
    } else if (step.kind === 'move') {
      plan.operations.push({ kind: 'move', from: path, to: locate(step.to), overwrite: step.overwrite });
      altered.add(locate(step.to).resource);
    } else if (step.edits.length > 0) {
      if (!path.exists && !altered.has(path.resource)) {
        if (step.edits.some(({ range }) => range.end.line + range.end.character > 0)) throw stale(path);
        create(path);
      }
      const ifVersion = altered.has(path.resource) ? undefined : versionOf(await textOf(path, origin, inquiry));
      const edit = (text: string): Splice[] => toSplices(step.edits, new SourceText(text));
      const creation = blank.get(path.resource);
      if (creation === undefined) plan.operations.push({ kind: 'edit', path, ifVersion, edit });
      // As one operation, or the file would be reported twice.
      else plan.operations[creation] = { kind: 'write', path, content: edit('')[0]?.text ?? '', overwrite: false };
      blank.delete(path.resource);
      altered.add(path.resource);
      for (const { range, newText } of step.edits.toSorted((a, b) => comparePositions(a.range.start, b.range.start))) {
        plan.edits.push({ path: showPath(path, inquiry), ...showRange(range), newText });
      }
    }
  }
  plan.edits.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  return plan;
}

export function stale({ relative }: Pick<Located, 'relative'>): GatewayError {
  return new GatewayError('CONFLICT', `The language server's edit does not fit ${relative} as it is now. Call again.`);
}

async function textOf(path: Located, origin: Subject, { sources, languages }: Inquiry): Promise<string> {
  const name = sources.nameOf(path);
  const { text } = name === origin.source.resource ? origin.source : await sources.read(name);
  checkLineEnds(path, text, languages.familyOf(name));
  return text;
}

export function checkLineEnds(path: Located, text: string, family: string | undefined): void {
  if (family === TYPESCRIPT && /[\u2028\u2029]/.test(text)) {
    const cause = `${path.relative} holds U+2028 or U+2029, which TypeScript counts as a line end and editors do not.`;
    throw new GatewayError('UNSUPPORTED', `${cause} Replace it with an escape, and call again.`);
  }
}

async function locateAll(steps: readonly EditStep[], inquiry: Inquiry): Promise<(resource: Resource) => Located> {
  const located = new Map<Resource, Located>();
  const refusals: string[] = [];
  for (const resource of new Set(
    steps.flatMap((step) => (step.kind === 'move' ? [step.resource, step.to] : step.resource)),
  )) {
    try {
      located.set(resource, await inquiry.paths.ofResource(resource, inquiry.access));
    } catch (error) {
      const code = codeOf(error);
      if (code !== 'DENIED' && code !== 'OUTSIDE_WORKSPACE') throw error;
      refusals.push(code);
    }
  }
  if (refusals.length > 0) {
    const denied = refusals.includes('DENIED');
    const files = `${refusals.length} file${refusals.length === 1 ? '' : 's'}`;
    const where = denied ? "off limits by the user's settings" : 'outside the workspace';
    const message = `This would also change ${files} ${where}, so nothing was changed. Ask the user to do it.`;
    throw new GatewayError(denied ? 'DENIED' : 'OUTSIDE_WORKSPACE', message);
  }
  return (resource) => located.get(resource) as Located;
}

/** The diff of a rename or of formatting tells a model nothing that it did not ask for. */
export function withoutDiffs(change: Change): Change {
  return { ...change, files: change.files.map((file) => ({ ...file, diff: undefined })) };
}
