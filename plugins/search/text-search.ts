import { isAscii, isUtf8 } from 'node:buffer';
import nodePath from 'node:path';
import {
  detectEncoding,
  FileSystem,
  fromBytes,
  inject,
  joinResource,
  pace,
  Ripgrep,
  Scratch,
  service,
  type Encoding,
} from '../../src/sdk';
import { Copies } from './copies';
import { HitCollector, startsMatch, toMatch, type Hit, type Match } from './matches';
import { compileQuery, type QueryInput } from './query';
import { readRows, ROW_FLAGS, withoutMarks, type Row } from './rows';
import type { Scope } from './scope';
import { Sources, type Source } from './sources';

/** What is left for file names of a command line on Windows, after the longest query. */
const MAX_TARGETS_LENGTH = 14_000;
const ENCODING_SAMPLE_BYTES = 256 * 1024;

export interface SearchInput extends QueryInput {
  readonly encoding?: string;
}

/** What a search found. */
export interface Found {
  /** In order of path, with exact counts. */
  readonly sources: readonly Source[];
  /** The matches of one page, in order. Their lines are fetched only as they are asked for. */
  readonly matches: (request: { offset: number; limit: number; contextLines: number }) => AsyncGenerator<Match>;
}

interface Search {
  readonly scope: Scope;
  readonly flags: readonly string[];
  readonly multiline: boolean;
}

/** Searches in two steps: it counts in all files, in parallel, and then reads lines from the few that a page shows. */
@service()
export class TextSearch {
  constructor(
    private readonly sources: Sources,
    private readonly ripgrep: Ripgrep,
    private readonly scratch: Scratch,
    @inject(FileSystem) private readonly files: FileSystem,
  ) {}

  async run<T>(scope: Scope, input: SearchInput, use: (found: Found) => T | Promise<T>): Promise<T> {
    const { flags, multiline } = compileQuery(input);
    const search = { scope, multiline, flags: input.encoding ? [...flags, `--encoding=${input.encoding}`] : flags };
    const copies = new Copies(this.files, this.scratch);
    try {
      const counted = await this.sources.matching(scope, search.flags, copies);
      const sources = multiline ? await this.recount(search, counted) : counted;
      return await use({ sources, matches: (request) => this.matches(search, sources, request) });
    } finally {
      await copies.release();
    }
  }

  /** For a multi-line query ripgrep counts matches, of which one line can start several. */
  private async recount(search: Search, sources: readonly Source[]): Promise<Source[]> {
    for (const source of sources) source.count = 0;
    for await (const [source, rows] of this.rows(search, sources, [])) {
      source.count += rows.filter((row) => startsMatch(row, true)).length;
    }
    return sources.filter(({ count }) => count > 0);
  }

  private async *matches(
    search: Search,
    sources: readonly Source[],
    { offset, limit, contextLines }: Parameters<Found['matches']>[0],
  ): AsyncGenerator<Match> {
    const { multiline } = search;
    const collectors = new Map<Source, HitCollector>();
    let [skip, room, most] = [offset - 1, limit, 0];
    for (const source of sources) {
      const take = Math.min(room, source.count - skip);
      if (take > 0) {
        collectors.set(source, new HitCollector({ contextLines, multiline }, skip, take));
        most = Math.max(most, skip + take);
        room -= take;
      }
      if (room === 0) break;
      skip = Math.max(0, skip - source.count);
    }

    const flags = [`--context=${contextLines}`, ...(multiline ? [] : [`--max-count=${most}`])];
    const encodings = new Map<Source, Encoding>();
    const last = [...collectors.keys()].at(-1);
    for await (const [source, rows] of this.rows(search, [...collectors.keys()], flags)) {
      const collector = collectors.get(source) as HitCollector;
      for await (const hit of hitsIn(rows, collector)) {
        const legacy = encodings.get(source) ?? (await this.legacyEncoding(source, hit));
        if (legacy) encodings.set(source, legacy);
        yield toMatch(source.path, hit, legacy);
      }
      if (source === last && collector.done) return;
    }
  }

  /** The rows of each source in turn, in batches. An empty batch closes a source. */
  private async *rows(
    { scope, flags }: Search,
    sources: readonly Source[],
    more: readonly string[],
  ): AsyncGenerator<[Source, Row[]]> {
    for (const { cwd, targets, members } of commandsFor(sources)) {
      // One thread keeps the order. The counting has already left out binary and ignored files.
      const all = [...flags, ...more, ...ROW_FLAGS, '--threads=1', '--text', '--no-ignore', '--hidden'];
      let current: Source | undefined;
      for await (const rows of readRows(this.ripgrep.run({ cwd, flags: all, targets, signal: scope.signal }))) {
        for (let start = 0, end = 1; start < rows.length; end++) {
          const { file } = rows[start] as Row;
          if (rows[end]?.file === file) continue;
          const source = members.get(file);
          if (current && current !== source) yield [current, []];
          if ((current = source)) yield [current, rows.slice(start, end)];
          start = end;
        }
      }
      if (current) yield [current, []];
    }
  }

  /** The file's encoding, as a read would name it, if these lines of it are not UTF-8. */
  private async legacyEncoding({ cwd, file }: Source, { row, context }: Hit): Promise<Encoding | undefined> {
    const lines = Buffer.from([row, ...context].map(({ text }) => withoutMarks(text)).join('\n'), 'latin1');
    if (isUtf8(lines)) return undefined;
    const opened = await this.files.open(joinResource(cwd, fromBytes(file))).catch(() => undefined);
    try {
      const head = await opened?.read(0, Math.min(opened.stat.size, ENCODING_SAMPLE_BYTES));
      // Where the start of the file is all ASCII, the lines themselves are the evidence.
      if (!head || isAscii(head)) return detectEncoding(lines);
      return detectEncoding(head, { whole: head.length < ENCODING_SAMPLE_BYTES });
    } finally {
      await opened?.close();
    }
  }
}

/** The hits that a batch completes. With much context each row costs much, so none is taken before it is needed. */
async function* hitsIn(rows: readonly Row[], collector: HitCollector): AsyncGenerator<Hit> {
  if (rows.length === 0) yield* collector.end();
  for (const [index, row] of rows.entries()) {
    for (const hit of collector.add(row)) yield hit;
    if (index % 256 === 255) await pace();
  }
}

interface Command {
  readonly cwd: string;
  readonly targets: string[];
  readonly members: Map<string, Source>;
}

/** Shares the sources out among command lines, in order. */
function* commandsFor(sources: readonly Source[]): Generator<Command> {
  let command: Command | undefined;
  let room = 0;
  for (const source of sources) {
    const name = fromBytes(source.file);
    // An argument cannot spell a name that is not UTF-8. Its folder is searched instead, by a command of its own.
    const odd = name.indexOf('\ufffd');
    room -= name.length + ' "./"'.length;
    if (command?.cwd !== source.cwd || room < 0 || odd >= 0) {
      if (command) yield command;
      command = { cwd: source.cwd, targets: [], members: new Map() };
      room = odd < 0 ? MAX_TARGETS_LENGTH - name.length : 0;
    }
    command.targets.push(odd < 0 ? name : nodePath.posix.dirname(name.slice(0, odd + 1)));
    command.members.set(source.file, source);
  }
  if (command) yield command;
}
