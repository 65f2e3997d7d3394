import { codeOf, isOnDisk, noProvider, reach, relativeWithin, sortOut, sweep } from '../../src/sdk';
import type { Inquiry, Located, NamedRange, Resource, Sorted, Subject } from '../../src/sdk';

const CAPPED = 'The language server may have stopped short. Use a longer name.';

interface SymbolSearch extends Sorted<NamedRange> {
  /** Whether a server may have stopped short. */
  readonly capped: boolean;
  /** Why there may be more. */
  readonly note?: string;
}

/** The symbols of the call's workspace whose names hold the text, in any case. */
export async function searchSymbols(text: string, inquiry: Inquiry): Promise<SymbolSearch> {
  if (!isOnDisk(inquiry.workspace.root))
    throw noProvider('Symbols are searched only in folders on a disk. Pass a path.');
  const wanted = text.toLowerCase();
  const own = { ...inquiry, scope: [inquiry.workspace] };
  const byFamily = new Map<string | undefined, Resource[]>();
  for (const file of await inquiry.sources.mentioning([text], own.scope, true)) {
    const family = inquiry.languages.familyOf(file);
    if (!byFamily.get(family)?.push(file)) byFamily.set(family, [file]);
  }

  const found: NamedRange[][] = [];
  const notes = new Set<string>();
  const ask = async ({ document, family }: Subject): Promise<NamedRange[]> => {
    const { symbols, capped } = await document.workspaceSymbols(text);
    if (capped) notes.add(CAPPED);
    return symbols.filter(
      ({ name, resource }) => name.toLowerCase().includes(wanted) && inquiry.languages.familyOf(resource) === family,
    );
  };
  for (const files of byFamily.values()) {
    // A server starts, and loads a project, only when it is given a file.
    const subject = await openAny(files, inquiry);
    if (!subject) continue;
    try {
      found.push((await sweep(own, { subject, text, ask })).items);
    } catch (error) {
      if (codeOf(error) !== 'NO_PROVIDER') throw error;
      notes.add(`Not searched, for lack of a provider: ${subject.path.relative} and its like.`);
    }
  }
  if (found.length === 0) await refuseIfUnserved(text, inquiry);
  const sorted = await sortOut(found.flat(), inquiry);
  const visible = sorted.visible.filter(({ path }) => isBelow(path, inquiry));
  return { ...sorted, visible, capped: notes.has(CAPPED), note: notes.size > 0 ? [...notes].join(' ') : undefined };
}

function isBelow({ resource }: Located, { workspace }: Inquiry): boolean {
  return relativeWithin(workspace.root, resource) !== undefined;
}

async function openAny(files: readonly Resource[], inquiry: Inquiry): Promise<Subject | undefined> {
  const isOpen = (file: Resource): number => Number(inquiry.languages.isOpen(file));
  for (const file of files.toSorted((a, b) => isOpen(b) - isOpen(a))) {
    const path = await reach(file, inquiry);
    if (typeof path === 'object' && (await inquiry.load(file))) return inquiry.open(path);
  }
  return undefined;
}

/** No server was asked. That means "nothing" only if no file holds the text. */
async function refuseIfUnserved(text: string, inquiry: Inquiry): Promise<void> {
  for (const file of await inquiry.sources.holding([text], [inquiry.workspace], true)) {
    const path = await reach(file, inquiry);
    if (typeof path === 'object') throw noProvider(`No language server searches ${path.relative}. Use search_text.`);
  }
}
