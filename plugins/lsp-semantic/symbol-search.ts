import { codeOf, isOnDisk, nameOf, noProvider, reach, relativeWithin, sortOut, sweep } from '../../src/sdk';
import type { Inquiry, NamedRange, Resource, Sorted, Subject } from '../../src/sdk';

/** Data and prose, which declare nothing, and so are not missed. */
const NOT_CODE = /^\.?[^.]*$|\.(json[c5l]?|ya?ml|toml|lock|txt|log|csv|tsv|map|snap|svg|xml|html?|mdx?|rst)$/i;
const MAX_KINDS_SHOWN = 5;

interface SymbolSearch extends Sorted<NamedRange> {
  /** Whether a server may have stopped short. */
  readonly capped: boolean;
  /** Why there may be more. */
  readonly note?: string;
}

/** The symbols of the call's workspace whose names hold the text, in any case. */
export async function searchSymbols(text: string, inquiry: Inquiry): Promise<SymbolSearch> {
  const { workspace, languages, sources } = inquiry;
  if (!isOnDisk(workspace.root)) throw noProvider('Symbols are searched only in folders on a disk. Pass a path.');
  const byFamily = new Map<string | undefined, Resource[]>();
  for (const file of await sources.holding([text], [workspace], true)) {
    const family = languages.familyOf(file);
    if (!NOT_CODE.test(nameOf(file)) && !byFamily.get(family)?.push(file)) byFamily.set(family, [file]);
  }

  const answers: { symbols: NamedRange[]; capped: boolean }[] = [];
  const unsearched: Resource[][] = [];
  for (const [family, files] of byFamily) {
    const answer = family === undefined ? undefined : await searchFamily(text, files, inquiry);
    if (answer) answers.push(answer);
    else unsearched.push(files);
  }
  const missed = await kindsOf(unsearched.flat(), inquiry);
  const gap = missed && `No language server searches the ${missed} files that hold this text. Use search_text.`;
  if (gap && answers.length === 0) throw noProvider(gap);

  const capped = answers.some((answer) => answer.capped);
  const sorted = await sortOut(
    answers.flatMap(({ symbols }) => symbols),
    inquiry,
  );
  return {
    ...sorted,
    visible: sorted.visible.filter(({ path }) => relativeWithin(workspace.root, path.resource) !== undefined),
    capped,
    note:
      `${capped ? 'The language server may have stopped short. Use a longer name. ' : ''}${gap}`.trim() || undefined,
  };
}

/** Undefined if these files' server cannot search. */
async function searchFamily(
  text: string,
  files: readonly Resource[],
  inquiry: Inquiry,
): Promise<{ symbols: NamedRange[]; capped: boolean } | undefined> {
  // A server starts, and loads a project, only when it is given a file.
  const subject = await openAny(files, inquiry);
  if (!subject) return undefined;
  const wanted = text.toLowerCase();
  let capped = false;
  const ask = async ({ document, family }: Subject): Promise<NamedRange[]> => {
    const answer = await document.workspaceSymbols(text);
    capped ||= answer.capped;
    return answer.symbols.filter(
      ({ name, resource }) => name.toLowerCase().includes(wanted) && inquiry.languages.familyOf(resource) === family,
    );
  };
  try {
    const { items } = await sweep({ ...inquiry, scope: [inquiry.workspace] }, { subject, text, ask });
    return { symbols: items, capped };
  } catch (error) {
    if (codeOf(error) === 'NO_PROVIDER') return undefined;
    throw error;
  }
}

async function openAny(files: readonly Resource[], inquiry: Inquiry): Promise<Subject | undefined> {
  for (const file of [...files.filter((each) => inquiry.languages.isOpen(each)), ...files]) {
    const path = await reach(file, inquiry);
    if (typeof path === 'object' && (await inquiry.load(file))) return inquiry.open(path);
  }
  return undefined;
}

/** The extensions of those files that the caller may see, such as `.go, .py`. */
async function kindsOf(files: readonly Resource[], inquiry: Inquiry): Promise<string> {
  const kinds = new Set<string>();
  for (const file of files) {
    const kind = file.slice(file.lastIndexOf('.')).slice(0, 12);
    if (!kinds.has(kind) && typeof (await reach(file, inquiry)) === 'object') kinds.add(kind);
  }
  return [...kinds].slice(0, MAX_KINDS_SHOWN).join(', ') + (kinds.size > MAX_KINDS_SHOWN ? ' and other' : '');
}
