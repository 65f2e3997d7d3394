import { isAscii } from 'node:buffer';
import {
  codeOf,
  FileSystem,
  GatewayError,
  inject,
  Paths,
  Ripgrep,
  Scratch,
  service,
  Text,
  type Located,
  type Operation,
  type Splice,
} from '../../src/sdk';
import { Copies, eachAtOnce } from './copies';
import { compileQuery, compileReplacement, type Query } from './query';
import type { Scope } from './scope';
import { readSplices } from './splices';
import { TextSearch, type SearchInput } from './text-search';
import { Utf8Text } from './utf8-text';

const MAX_FILES = 10_000;
const MAX_TOTAL_BYTES = 128 * 1024 * 1024;

export interface ReplaceInput extends SearchInput {
  readonly replacement: string;
}

/** A file's text, and what the replacement would do to it. */
interface Draft {
  readonly path: Located;
  readonly encoding?: string;
  text: string;
  splices: readonly Splice[];
}

interface Copy {
  readonly draft: Draft;
  readonly text: Utf8Text;
}

export interface Plan {
  readonly operations: Operation[];
  /** How many matches the operations replace. It is final once they have been applied. */
  count(): number;
}

/** Works out a replacement across files. ripgrep does all the matching, so no regex runs in this process. */
@service()
export class Replacer {
  constructor(
    private readonly search: TextSearch,
    private readonly ripgrep: Ripgrep,
    private readonly paths: Paths,
    private readonly text: Text,
    private readonly scratch: Scratch,
    @inject(FileSystem) private readonly files: FileSystem,
  ) {}

  async plan(scope: Scope, input: ReplaceInput): Promise<Plan> {
    const query = compileQuery(input);
    const template = input.isRegex ? compileReplacement(input.replacement, query) : undefined;
    const fill = (drafts: readonly Draft[]): Promise<void> =>
      this.fill(scope, drafts, query, template, input.replacement);
    const names = await this.search.run(scope, input, ({ sources }) => sources.map(({ path }) => path));
    if (names.length > MAX_FILES) throw tooLarge(`${names.length} files match, over the limit of ${MAX_FILES}`);
    const drafts = await this.read(scope, names, input);
    await fill(drafts);
    return {
      operations: drafts
        .filter(({ splices }) => splices.length > 0)
        .map((draft) => ({
          kind: 'edit',
          path: draft.path,
          encoding: draft.encoding,
          async edit(text) {
            // Someone changed the file between the search and the lock.
            if (text !== draft.text) await fill([Object.assign(draft, { text, splices: [] })]);
            return draft.splices;
          },
        })),
      count: () => drafts.reduce((sum, { splices }) => sum + splices.length, 0),
    };
  }

  private async read(scope: Scope, names: readonly string[], input: ReplaceInput): Promise<Draft[]> {
    const access = { ...scope.path.access, workspaceId: scope.path.workspace.id };
    const drafts = new Map<string, Draft>();
    let total = 0;
    const checkTotal = (): void => {
      if (total > MAX_TOTAL_BYTES) throw tooLarge('The matching files are over the limit of 128 MiB in all');
    };
    await eachAtOnce(names, async (name) => {
      scope.signal.throwIfAborted();
      checkTotal();
      try {
        const draft = await this.draft(await this.paths.locate(name, access), input);
        drafts.set(name, draft);
        total += draft.text.length;
      } catch (error) {
        if (codeOf(error) !== 'NOT_FOUND') throw error;
        scope.onProblem(name, name.includes('\\x') ? 'its name is not UTF-8' : 'it is gone');
      }
    });
    checkTotal();
    return names.flatMap((name) => drafts.get(name) ?? []);
  }

  private async draft(path: Located, { query, encoding }: ReplaceInput): Promise<Draft> {
    const own = await this.text.read(path);
    if (!encoding) return { path, text: own.text, splices: [] };
    const isUnicode = own.encoding.bomLength > 0 || (own.encoding.name === 'utf-8' && /\P{ASCII}/u.test(own.text));
    // An ASCII query also matches in the Unicode files among legacy ones, and must not write legacy bytes into them.
    if (isUnicode && isAscii(Buffer.from(query))) return { path, text: own.text, splices: [] };
    return { path, encoding, text: (await this.text.read(path, { encoding })).text, splices: [] };
  }

  /** Sets the drafts' splices. ripgrep gets the decoded text, so that its offsets are right in any encoding. */
  private async fill(
    { signal }: Scope,
    drafts: readonly Draft[],
    query: Query,
    template: string | undefined,
    replacement: string,
  ): Promise<void> {
    if (drafts.length === 0) return;
    const copies = new Copies(this.files, this.scratch);
    try {
      const byCopy = new Map<string, Copy>();
      const sourceOf = (copy: string): Copy => byCopy.get(copy) as Copy;
      await eachAtOnce(drafts, async (draft) => {
        signal.throwIfAborted();
        // ripgrep reports no empty match at the end of a last line that has no line end.
        const lineEnd = query.multiline || /(?:^|\n)$/.test(draft.text.slice(-1)) ? '' : '\n';
        const text = new Utf8Text(draft.text, lineEnd);
        byCopy.set(await copies.add(text.bytes()), { draft, text });
      });
      const flags = [...query.flags, '--json', '--text', '--no-ignore', '--encoding=none'];
      if (template !== undefined) flags.push('--replace', template);
      const onProblem = (copy: string, reason: string): never => {
        const name = sourceOf(copy).draft.path.relative;
        throw new GatewayError(
          'TOO_LARGE',
          `The regex failed on ${name}: ${reason}. Nothing was changed. Simplify it.`,
        );
      };
      const output = this.ripgrep.run({ cwd: await copies.folder(), flags, targets: ['.'], signal, onProblem });
      for await (const [copy, splices] of readSplices(output, (copy) => sourceOf(copy).text, replacement)) {
        sourceOf(copy).draft.splices = splices;
      }
    } finally {
      await copies.release();
    }
  }
}

function tooLarge(what: string): GatewayError {
  return new GatewayError('TOO_LARGE', `${what}. Replace in parts, with path or pathPattern.`);
}
