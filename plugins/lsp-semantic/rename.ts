import { GatewayError, reach, showPath, sweep, TYPESCRIPT, z } from '../../src/sdk';
import type { Analysis, Call, EditStep, Inquiry, Range, Subject } from '../../src/sdk';
import { filesOf, planOf, stale, type Plan } from './edits';
import { unlinkedNote } from './listing';
import { positionInput, targetOf, type Target } from './position';
import { throughExports } from './rename-exports';

export const renameInput = { ...positionInput, newName: z.string().min(1).max(500).describe('New name') };

const IDENTIFIER = /^[#@']?[\p{ID_Start}$_][\p{ID_Continue}$]*[?!']?$/u;
const SCRIPT_IDENTIFIER = /^#?[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;
const STYLE_NAME = /^[.#$@%]?-{0,2}[\p{ID_Start}_][\p{ID_Continue}-]*$/u;
const RESERVED = new Set(
  `await break case catch class const continue debugger default delete do else enum export extends false finally for
  function if implements import in instanceof interface let new null package private protected public return static
  super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

/** What a rename at the target would replace. */
export async function renameRange({ document, position, source: { lines }, path }: Target): Promise<Range> {
  const range = await document.prepareRename(position);
  if (range && lines.slice(range) !== '') return range;
  // A server that does not say means the word there.
  const word = range ? lines.wordAt(position) : '';
  const character = lines.line(position.line).lastIndexOf(word, position.character);
  if (word !== '')
    return { start: { ...position, character }, end: { ...position, character: character + word.length } };
  const place = `${path.relative}:${position.line + 1}:${position.character}`;
  throw new GatewayError('INVALID_INPUT', `Nothing at ${place} can be renamed. Point at a name.`);
}

type RenamePlan = Plan & { oldName: string; note?: string };

/** Every edit of a rename, or a refusal. */
export function planRename(
  place: Parameters<typeof targetOf>[0],
  newName: string,
  analysis: Analysis,
  call: Call,
): Promise<RenamePlan> {
  return analysis.inquire<RenamePlan>(
    place.path,
    { ...call, restsOn: (plan) => ({ files: filesOf(plan), words: [plan.oldName] }) },
    async (inquiry) => planAt(await targetOf(place, inquiry), newName, inquiry),
  );
}

async function planAt(target: Target, newName: string, inquiry: Inquiry): Promise<RenamePlan> {
  const oldName = target.source.lines.slice(await renameRange(target));
  await checkName(target, oldName, newName);
  const from = ({ position, ...subject }: Target): ReturnType<typeof sweep<EditStep>> =>
    sweep(inquiry, {
      subject,
      position,
      text: oldName,
      ask: ({ document }: Subject) => document.rename(position, newName),
    });
  let { items: steps, unlinked } = await from(target);
  if (target.family === TYPESCRIPT) {
    // From a use, TypeScript renames only this file's import: `import { old as new }`.
    const aliases = steps.some(
      (step) => step.kind === 'edit' && step.edits.some(({ newText }) => newText === `${oldName} as ${newName}`),
    );
    const declaration = aliases ? await declarationOf(target, inquiry) : undefined;
    const first = declaration ? await from(declaration) : { items: steps, unlinked };
    ({ items: steps, unlinked } = await throughExports(first, { oldName, newName }, from, inquiry));
  }
  if (steps.every(({ kind }) => kind === 'edit')) {
    // A deleted file lives on in its server for as long as the user keeps its tab.
    const reached = await Promise.all(steps.map(({ resource }) => reach(resource, inquiry)));
    steps = steps.filter((_, index) => reached[index] !== 'gone');
  }
  const plan = await planOf(steps, target, inquiry);
  if (target.family === TYPESCRIPT) await checkFit(steps, oldName, inquiry);
  if (plan.operations.length === 0) {
    throw new GatewayError('INVALID_INPUT', `The language server gave no edits for renaming ${oldName} to ${newName}.`);
  }
  return { ...plan, oldName, note: await unlinkedNote(oldName, unlinked, inquiry) };
}

/** Servers put any text in the place of a name, so the name is checked here. */
async function checkName(
  { family, path, document, position }: Target,
  oldName: string,
  newName: string,
): Promise<void> {
  const refuse = (why: string): never => {
    throw new GatewayError('INVALID_INPUT', `${JSON.stringify(newName)} ${why}. Choose another newName.`);
  };
  if (newName === oldName) refuse('is its name already');
  if (/[\r\n]/.test(newName) || newName.trim() === '') refuse('is not a name');
  if (/\.(md|markdown|html?|xml|ya?ml|jsonc?|tex|clj\w?|el|lisp|scm)$/i.test(path.relative)) return;
  const rule =
    family === TYPESCRIPT ? SCRIPT_IDENTIFIER : /\.(s?css|less)$/i.test(path.relative) ? STYLE_NAME : IDENTIFIER;
  if (rule.test(oldName) && !rule.test(newName)) refuse('is not a valid name in this language');
  if (rule.test(oldName) && /^[.#@%]?/.exec(oldName)?.[0] !== /^[.#@%]?/.exec(newName)?.[0]) {
    refuse(`does not start as ${oldName} does`);
  }
  if (family === TYPESCRIPT && RESERVED.has(newName)) {
    if (!/\((method|property|getter|setter|enum member)\)/.test(await document.hover(position)))
      refuse('is a reserved word');
  }
}

async function declarationOf(target: Target, inquiry: Inquiry): Promise<Target | undefined> {
  const [definition] = await target.document.locations('definition', target.position);
  if (!definition || definition.resource === target.source.resource) return undefined;
  const path = await reach(definition.resource, inquiry);
  if (path === 'denied') {
    throw new GatewayError(
      'DENIED',
      "It is declared in a file that is off limits by the user's settings. Nothing was changed.",
    );
  }
  // A library's name can only be given an alias.
  if (typeof path !== 'object' || /(^|\/)node_modules\//.test(path.relative)) return undefined;
  const subject = await inquiry.open(path);
  const position = definition.range.start;
  const same = subject.source.lines.wordAt(position) === target.source.lines.wordAt(target.position);
  return same ? { ...subject, position } : undefined;
}

/** If the server's copy of a file differs from the disk's, its edits would replace other text than the name. */
async function checkFit(steps: readonly EditStep[], oldName: string, inquiry: Inquiry): Promise<void> {
  if (!steps.every((step) => step.kind === 'edit')) return;
  for (const { resource, edits } of steps) {
    const { lines } = await inquiry.sources.read(resource);
    if (edits.every(({ range }) => lines.slice(range) === oldName)) continue;
    throw stale({ relative: showPath(await inquiry.paths.ofResource(resource, inquiry.access), inquiry) });
  }
}
