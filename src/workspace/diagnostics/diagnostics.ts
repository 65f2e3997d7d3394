import { codeOf, toGatewayError } from '../../ports/errors';
import { TYPESCRIPT } from '../../ports/languages';
import { service } from '../../ports/token';
import type { Change } from '../changes';
import { Analysis, comparePositions, shorten, showLocation, showPath, type Inquiry } from '../languages';
import { inBatches, unlessAborted } from '../languages/waiting';
import type { Located } from '../paths';
import { Walk } from '../walk';
import { renderProblem, SEVERITIES, type EditDiagnostics, type Severity, type ShownProblem } from './report';

const NO_SERVER = 'no language server';
const NO_TIME = 'out of time; ask for these next';
const REASONS: Partial<Record<string, string>> = {
  NO_PROVIDER: NO_SERVER,
  NOT_READY: 'the language server is not ready',
  TOO_LARGE: 'over 4 MiB',
  UNAVAILABLE: 'the language server stopped',
};
/** The share of a call's time after which it reports the files that it has got through. */
const SHARE_OF_TIME = 0.9;
const AFTER_CHANGE_MS = 20_000;
const EDIT_REPORT_BYTES = 2800;
const SKIPPED_PATHS_BYTES = 800;
/** Servers that report by event take a while over any number of files, so several are asked at once. */
const FILES_AT_ONCE = 10;

interface Target {
  readonly shown: string;
  readonly family: string | undefined;
  locate(): Promise<Located>;
}

/** The problems that language servers find in files. */
@service()
export class Diagnostics {
  constructor(
    private readonly analysis: Analysis,
    private readonly walk: Walk,
  ) {}

  /** Fails if nothing can analyse the file. */
  ofFile(path: Located, least: Severity, signal: AbortSignal): Promise<EditDiagnostics> {
    return this.analysis.inquire(path, { signal, access: path.access }, async (inquiry) =>
      report(await problemsOf(path, least, inquiry), 1, new Map()),
    );
  }

  /** The files that ignore files exclude are left out. */
  ofFolder(folder: Located, least: Severity, signal: AbortSignal): Promise<EditDiagnostics> {
    const end = performance.now() + this.analysis.patienceMs * SHARE_OF_TIME;
    return this.analysis.inquire(folder, { signal, access: folder.access }, async (inquiry) => {
      const access = { ...folder.access, workspaceId: folder.workspace.id };
      const isOwn = (path: string): boolean =>
        !/(^|\/)node_modules\//.test(path) || /node_modules/.test(folder.relative);
      const targets = (await this.walk.files(folder, { signal })).filter(isOwn).map((shown) => ({
        shown,
        family: inquiry.languages.familyOf(`${folder.workspace.opened}/${shown}`),
        locate: () => inquiry.paths.locate(shown, access),
      }));
      return survey(targets, least, end, inquiry);
    });
  }

  /** The problems of the files that a change touched. It never fails, since the change has been made. */
  async afterChange(change: Change, signal: AbortSignal, withinMs = AFTER_CHANGE_MS): Promise<EditDiagnostics> {
    const paths = change.files.filter(({ action }) => action !== 'deleted').map(({ path }) => path);
    const [first] = paths;
    const unanalysed = (reason: string): EditDiagnostics =>
      report([], 0, new Map(first ? [[reason, paths.map(({ relative }) => relative)]] : []));
    if (!first || change.id === '') return unanalysed('a dry run changes nothing');
    const end = performance.now() + withinMs * SHARE_OF_TIME;
    try {
      const all = await this.analysis.inquire(first, { signal, access: first.access, withinMs }, (inquiry) => {
        const targets = [...new Map(paths.map((path) => [path.resource, path])).values()].map((path) => ({
          shown: showPath(path, inquiry),
          family: inquiry.languages.familyOf(inquiry.sources.nameOf(path)),
          locate: () => Promise.resolve(path),
        }));
        return survey(targets, 'warning', end, inquiry);
      });
      let room = EDIT_REPORT_BYTES;
      const fits = (item: ShownProblem): boolean =>
        (room -= Buffer.byteLength(renderProblem(item, undefined)) + 1) >= 0;
      return { ...all, items: all.items.slice(0, 20).filter(fits) };
    } catch (error) {
      return unanalysed(reasonOf(error));
    }
  }
}

async function problemsOf(path: Located, least: Severity, inquiry: Inquiry): Promise<ShownProblem[]> {
  const { document, source } = await inquiry.open(path);
  return (await document.problems(least === 'hint'))
    .filter(({ severity }) => severity <= SEVERITIES.indexOf(least) + 1)
    .sort((a, b) => comparePositions(a.range.start, b.range.start))
    .map(({ range, severity, message, code, source: finder }) => ({
      ...showLocation(showPath(path, inquiry), range, source.lines),
      severity: SEVERITIES[severity - 1] ?? 'error',
      message: shorten(message, 4000),
      source: finder,
      code: code?.toString(),
    }));
}

async function survey(targets: Target[], least: Severity, end: number, inquiry: Inquiry): Promise<EditDiagnostics> {
  const found = new Map<Target, ShownProblem[]>();
  const failures = new Map<Target, string>();
  const answering = new Set<string | undefined>();
  const silent = new Set<string | undefined>([undefined]);
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), end - performance.now());

  const check = async (target: Target): Promise<void> => {
    if (timeUp.signal.aborted || inquiry.signal.aborted) return;
    if (silent.has(target.family) && !answering.has(target.family)) return;
    try {
      found.set(target, await problemsOf(await target.locate(), least, inquiry));
      answering.add(target.family);
    } catch (error) {
      failures.set(target, reasonOf(error));
      if (['NO_PROVIDER', 'UNAVAILABLE'].includes(codeOf(error) ?? '')) silent.add(target.family);
    }
  };
  const typescript = targets.filter(({ family }) => family === TYPESCRIPT);
  const others = targets.filter(({ family }) => family !== TYPESCRIPT && family !== undefined);
  const checkAll = async (): Promise<void> => {
    await inBatches(typescript, 4, check);
    await inBatches(others, FILES_AT_ONCE, check);
  };
  await unlessAborted(checkAll(), timeUp.signal).catch(() => undefined);
  clearTimeout(timer);

  const skipped = new Map<string, string[]>();
  for (const target of targets.filter((each) => !found.has(each))) {
    const unserved = silent.has(target.family) && !answering.has(target.family);
    const reason = failures.get(target) ?? (unserved ? NO_SERVER : NO_TIME);
    if (!skipped.get(reason)?.push(target.shown)) skipped.set(reason, [target.shown]);
  }
  const items = targets.flatMap((target) => found.get(target) ?? []);
  return report(items, found.size, skipped);
}

function reasonOf(error: unknown): string {
  const { code } = toGatewayError(error);
  return REASONS[code] ?? code;
}

function report(items: ShownProblem[], filesAnalysed: number, skipped: Map<string, string[]>): EditDiagnostics {
  const notAnalysed = Array.from(skipped, ([reason, all]) => {
    let room = SKIPPED_PATHS_BYTES / skipped.size;
    const paths = all.slice(0, 10).filter((path) => (room -= Buffer.byteLength(path) + 2) >= 0);
    return { reason, count: all.length, paths };
  });
  return { items, totalItems: items.length, filesAnalysed, notAnalysed };
}
