import {
  Changes,
  FileSystem,
  GatewayError,
  inject,
  joinResource,
  nameOf,
  parentOf,
  Scratch,
  service,
  type Call,
  type Located,
  type OpenFile,
} from '../../src/sdk';
import type { Job, Outcome } from './job';
import type { JobView } from './job-view';
import { Jobs } from './jobs';
import { unsupported, type ArchiveReader, type NameDecoder } from './unpack/archive';
import { folderOf, nameDecoder } from './unpack/names';
import { Plan } from './unpack/plan';
import { stage } from './unpack/stage';
import { tarReader } from './unpack/tar-reader';
import { zipReader } from './unpack/zip-reader';

interface ExtractRequest {
  readonly path: Located;
  readonly toPath: Located;
  readonly overwrite: boolean;
  readonly dryRun?: boolean;
  readonly encoding?: string;
}

/** How the formats that are not read begin, in hex. Told that one is cut short, a caller would fetch it again. */
const OTHER_FORMATS = {
  '7z': '377abcaf271c',
  RAR: '526172211a07',
  xz: 'fd377a585a00',
  bzip2: '425a68',
  Zstandard: '28b52ffd',
};

type ExtractCall = Call<'BAD_ARCHIVE'>;

/** Checks a whole archive, unpacks it in `Scratch`, and lands it as one change. */
@service()
export class Extractor {
  constructor(
    private readonly jobs: Jobs,
    private readonly scratch: Scratch,
    private readonly changes: Changes,
    @inject(FileSystem) private readonly files: FileSystem,
  ) {}

  /** Starts a job and waits for it. Only a dry run gives its plan, so that an ended job holds on to nothing large. */
  async run(request: ExtractRequest, call: ExtractCall): Promise<{ view: JobView; plan?: Plan }> {
    const { path, toPath, dryRun } = request;
    if (toPath.exists && (await this.files.stat(toPath.resource))?.type !== 'directory') {
      throw new GatewayError('EXISTS', `${toPath.relative} is a file. Name a folder, new or not, as toPath.`);
    }
    const decodeName = await nameDecoder(request.encoding);
    const plan = dryRun ? new Plan() : undefined;
    const job = this.jobs.start(call.access, nameOf(path.entry), async (job) => {
      const file = await this.files.open(path.resource);
      try {
        const entries = await readerOf(file, decodeName, job);
        if (!entries) throw call.error('BAD_ARCHIVE', `${path.relative} is not an archive, or is cut short.`);
        return await this.extract(entries, plan ?? new Plan(), request, job);
      } finally {
        await file.close();
      }
    });
    const view = await job.result(call);
    if (!dryRun || view.status === 'completed') return { view, plan };
    job.cancel();
    throw new GatewayError('TIMEOUT', `${path.relative} takes over 45 s to list. Extract it to a new folder instead.`);
  }

  private async extract(entries: ArchiveReader, plan: Plan, request: ExtractRequest, job: Job): Promise<Outcome> {
    const { toPath, overwrite, dryRun } = request;
    const staged = await this.scratch.reserve();
    const free = await Promise.all([parentOf(staged), toPath.workspace.root].map((at) => this.files.freeSpace(at)));
    await plan.read(entries(), Math.min(...free), job);
    await this.checkDestinations(plan, request, job);
    if (dryRun) return {};
    try {
      job.stage = 'writing';
      await stage(plan, entries(), staged, this.files, job);
      await job.checkpoint();
      job.stage = 'saving';
      job.current = toPath.relative;
      const { id } = await this.changes.apply([{ kind: 'place', staged, to: toPath, overwrite }]);
      return { saved: { path: toPath.relative, changeId: id } };
    } finally {
      await this.scratch.release(staged);
    }
  }

  /** `Changes` has the last word, under its locks. This tells a dry run, and spares unpacking in vain. */
  private async checkDestinations(plan: Plan, { toPath, overwrite }: ExtractRequest, job: Job): Promise<void> {
    const mayDeny = toPath.rules.mayDenyWithin(toPath.resource);
    const existingFolders = new Set(toPath.exists ? [''] : []);
    for (const { path, type } of plan.items()) {
      await job.checkpoint();
      const shown = toPath.relative === '.' ? path : `${toPath.relative}/${path}`;
      if (mayDeny && toPath.rules.denies(joinResource(toPath.resource, path))) {
        throw new GatewayError('DENIED', `${shown} is off limits by the user's settings. Nothing was extracted.`);
      }
      if (overwrite || !existingFolders.has(folderOf(path))) continue;
      const existing = await this.files.stat(joinResource(toPath.resource, path));
      if (existing?.type === 'directory' && type === 'directory') existingFolders.add(path);
      else if (existing) {
        throw new GatewayError('EXISTS', `${shown} already exists. Choose another toPath, or pass overwrite.`);
      }
    }
  }
}

/** By content, not by name. A tar goes first, since one that ends in a ZIP file looks like that ZIP. */
async function readerOf(file: OpenFile, decodeName: NameDecoder, job: Job): Promise<ArchiveReader | undefined> {
  const reader = (await tarReader(file, decodeName, () => job.checkpoint())) ?? (await zipReader(file, decodeName));
  if (reader) return reader;
  const start = (await file.read(0, 6)).toString('hex');
  const [format] = Object.entries(OTHER_FORMATS).find(([, signature]) => start.startsWith(signature)) ?? [];
  if (format) throw unsupported(`The file is packed as ${format}; only ZIP, tar and tar.gz are read`);
  return undefined;
}
