import { TYPESCRIPT, type Position, type SourceRange } from '../../ports/languages';
import type { Resource } from '../../ports/resource';
import type { Inquiry, Subject } from './analysis';
import { touches } from './source-text';
import { importWords } from './typescript';
import { inBatches } from './waiting';

/** How many files are opened for one round of asking. Both hosts keep more than this open. */
const BATCH = 30;
const DEFAULT_EXPORT = /\bexport\s+default\b|\bas\s+default\b|\bexport\s*=|\bmodule\.exports\b/;
/** These can import a script, and tsserver reads them only with a plugin. */
const EMBEDS_SCRIPT = /\.(vue|svelte|astro|mdx)$/;
const VARIABLE = /^\s*```\w*\s+(const|let|\((local \w+|parameter|type parameter)\)) /;
/** The LSP kinds of a module, a namespace and a constructor, whose variables can be seen from outside. */
const OPEN_SCOPES = [2, 3, 9];

export interface Swept<T> {
  readonly items: T[];
  /** Files of the same language that hold the name, and in which the server found nothing. */
  readonly unlinked: Resource[];
}

export interface Question<T> {
  readonly subject: Subject;
  /** Where the symbol is. Without it, `text` is part of a name. */
  readonly position?: Position;
  readonly text: string;
  ask(subject: Subject): Promise<T[]>;
  /** The places whose text may be another name of the symbol. */
  aliases?(item: T): readonly SourceRange[];
}

/**
 * Asks a question about a whole workspace. A server searches only the projects that it has loaded, so each file
 * that holds the name and is in none of them is opened, and the question is asked again.
 */
export async function sweep<T extends { resource: Resource }>(
  inquiry: Inquiry,
  question: Question<T>,
): Promise<Swept<T>> {
  const { languages, sources, scope } = inquiry;
  const { subject, position, text } = question;
  const byFile = new Map<Resource, T[]>();
  const words = new Set([text]);
  const settled = new Set<Resource>();
  const mentions = async (wanted: readonly string[]): Promise<Resource[]> =>
    (await sources.mentioning(wanted, scope, !position)).filter((file) => languages.familyOf(file) === subject.family);

  /** Asks once. Gives the files that must be opened before their answers can be trusted. */
  const round = async (asked: Subject): Promise<Resource[]> => {
    const answer = new Map<Resource, T[]>();
    for (const item of await question.ask(asked)) {
      if (!answer.get(item.resource)?.push(item)) answer.set(item.resource, [item]);
    }
    const misread: Resource[] = [];
    await inBatches([...answer], 32, async ([file, items]) => {
      if (byFile.has(file)) return;
      const source = await sources.read(file).catch(() => undefined);
      // From the disk a server reads every file as Unicode, and would count the columns of any other wrongly.
      if (source && !source.encoding.startsWith('utf') && !languages.isOpen(file) && !settled.has(file)) {
        misread.push(file);
        return;
      }
      byFile.set(file, items);
      for (const { range } of source ? items.flatMap((item) => question.aliases?.(item) ?? []) : []) {
        const word = source?.lines.wordAt(range.start);
        if (word && word === source?.lines.slice(range) && !/^(default|this|super|exports)$/.test(word))
          words.add(word);
        // An importer gives a default export any name that it likes.
        if (DEFAULT_EXPORT.test(source?.lines.line(range.start.line) ?? ''))
          importWords(file).forEach((w) => words.add(w));
      }
    });
    return misread;
  };
  const result = (unlinked: Resource[]): Swept<T> => ({ items: [...byFile.values()].flat(), unlinked });
  const strays = async (wanted: readonly string[]): Promise<Resource[]> =>
    (await mentions(wanted)).filter((file) => !byFile.has(file) && file !== subject.source.resource);

  let turnover = languages.turnover;
  let [misread] = await Promise.all([round(subject), mentions([text])]);
  const embedding = async (): Promise<Resource[]> =>
    position && subject.family === TYPESCRIPT
      ? (await sources.holding([text], scope)).filter((file) => EMBEDS_SCRIPT.test(file) && !byFile.has(file))
      : [];
  if (misread.length === 0 && (await strays([...words])).length === 0) return result(await embedding());
  if (position && misread.length === 0 && byFile.size <= 1 && (await isLocal(subject, position))) return result([]);

  await inquiry.alone(async () => {
    for (;;) {
      const doubtful = (await strays([...words])).filter((file) => !settled.has(file));
      const known = await inBatches(doubtful, 64, (file) => isKnown(inquiry, subject, file));
      // What the server knows now says nothing of the last answer, if projects were loaded or unloaded since.
      const calm = turnover === languages.turnover;
      if (calm) doubtful.forEach((file, index) => known[index] && settled.add(file));
      const unknown = [...misread, ...doubtful.filter((_, index) => !known[index])];
      if (calm && unknown.length === 0) return;

      const opened: Resource[] = [];
      for (const file of unknown) {
        if (opened.length === BATCH) break;
        // Opening one file loads its whole project.
        if (!misread.includes(file) && (await isKnown(inquiry, subject, file))) continue;
        if (await inquiry.load(file)) opened.push(file);
        else settled.add(file);
      }
      const reopened = await inquiry.open(subject.path);
      turnover = languages.turnover;
      misread = await round(reopened);
      for (const file of opened) if (languages.isOpen(file)) settled.add(file);
      // Other servers load a whole workspace by themselves; opening files only spares waiting for that.
      if (subject.family !== TYPESCRIPT && misread.length === 0) return;
    }
  });
  return result(position ? [...(await embedding()), ...(await strays([text]))] : []);
}

function isKnown(inquiry: Inquiry, { family }: Subject, file: Resource): Promise<boolean> {
  if (inquiry.languages.isOpen(file)) return Promise.resolve(true);
  return family === TYPESCRIPT ? inquiry.isInProject(file) : Promise.resolve(false);
}

/** Whether this is a variable inside a function, for whose sake no other project need be loaded. */
async function isLocal({ document, source, family }: Subject, position: Position): Promise<boolean> {
  if (family !== TYPESCRIPT || !VARIABLE.test(await document.hover(position))) return false;
  const [definition] = await document.locations('definition', position);
  if (definition?.resource !== source.resource) return false;
  const kinds: number[] = [];
  for (let level = await document.symbols(); level.length > 0;) {
    const around = level.find(({ range }) => touches(range, definition.range));
    if (!around || around.name === source.lines.slice(definition.range)) break;
    kinds.push(around.kind);
    level = around.children ?? [];
  }
  return kinds.length > 0 && !OPEN_SCOPES.includes(kinds.at(-1) ?? 0);
}
