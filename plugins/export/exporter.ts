import { Readable } from 'node:stream';
import {
  Changes,
  FileSystem,
  GatewayError,
  inject,
  nameOf,
  parentOf,
  Paths,
  Scratch,
  service,
  Walk,
  type Access,
  type Call,
  type Located,
} from '../../src/sdk';
import type { Job, Outcome } from './job';
import type { JobView } from './job-view';
import { Jobs } from './jobs';
import { batchesOf } from './pack/contents';
import { listMembers, selectionOf, type Member, type Selection } from './pack/selection';
import { tarChunks } from './pack/tar-writer';
import { ZIP_LIMITS, zipChunks, zipSizeOf } from './pack/zip-writer';
import type { Picture } from './picture';
import { END_RECORD } from './zip-format';

const MAX_INLINE_BYTES = 8 * 1024 * 1024;
const OTHER_FORMATS = /\.(tar|t?gz|t?bz2|t?xz|zst|7z|rar)$/i;

interface ExportRequest {
  readonly paths: readonly Located[];
  readonly outputPath?: Located;
  /** Makes the export a disguised image. */
  readonly cover?: Picture;
}

/** Packs a selection into a file in `Scratch`, as a job. */
@service()
export class Exporter {
  constructor(
    private readonly jobs: Jobs,
    private readonly walk: Walk,
    private readonly paths: Paths,
    private readonly scratch: Scratch,
    private readonly changes: Changes,
    @inject(FileSystem) private readonly files: FileSystem,
  ) {}

  start(request: ExportRequest, access: Access): Job {
    const { paths, outputPath, cover } = request;
    if (outputPath && access.readOnly) {
      throw new GatewayError('DENIED', 'The gateway is in read-only mode. Leave out outputPath, and use downloadUrl.');
    }
    if (outputPath && OTHER_FORMATS.test(outputPath.relative)) {
      throw new GatewayError(
        'INVALID_INPUT',
        `The export is a ZIP, which ${outputPath.relative} would misname. End outputPath in .${cover?.extension ?? 'zip'}.`,
      );
    }
    // This is also what keeps an archive out of itself.
    if (outputPath) refuseIfTaken(outputPath);
    const selection = selectionOf(paths);
    const fileName = outputPath ? nameOf(outputPath.entry) : `${selection.title}.${cover?.extension ?? 'zip'}`;
    return this.jobs.start(access, fileName, (job) => this.pack(selection, request, job));
  }

  /** Starts a job and waits for it. A program gets a small export's bytes too; a model never does. */
  async run(request: ExportRequest, call: Call): Promise<JobView & { contentBase64?: string }> {
    const job = this.start(request, call.access);
    const view = await job.result(call);
    if (call.budget.format === 'text' || view.size === null || view.size > MAX_INLINE_BYTES) return view;
    return { ...view, contentBase64: await this.base64Of(job, 0, view.size) };
  }

  async base64Of(job: Job, position: number, length: number): Promise<string> {
    const file = await this.files.open(job.download().staged);
    return (await file.read(position, length).finally(() => file.close())).toString('base64');
  }

  private async pack(selection: Selection, { outputPath, cover }: ExportRequest, job: Job): Promise<Outcome> {
    job.mimeType = cover?.mimeType ?? 'application/zip';
    let zipSize = (cover?.bytes.length ?? 0) + END_RECORD.length;
    const fitsZip = (): boolean => job.entriesTotal <= ZIP_LIMITS.entries && zipSize <= ZIP_LIMITS.bytes;
    const members = await listMembers(selection, { files: this.files, walk: this.walk }, job, (member) => {
      zipSize += zipSizeOf(member);
      if (!cover || fitsZip()) return;
      throw new GatewayError(
        'TOO_LARGE',
        'A disguised image holds at most 65,535 entries and 4 GiB. Select less, or export an archive.',
      );
    });
    const asTar = !fitsZip();
    const output = asTar && outputPath ? await this.asTarPath(outputPath) : outputPath;
    if (asTar) {
      job.fileName = tarName(job.fileName);
      job.mimeType = 'application/x-tar';
    }

    const staged = await this.scratch.reserve();
    try {
      await this.checkSpace(staged, zipSize * (output ? 2 : 1));
      job.stage = 'writing';
      await this.write(staged, this.chunksOf(members, asTar, cover, job));
      if (job.entriesTotal === 0) {
        throw new GatewayError('INVALID_INPUT', 'Nothing in the selection is a readable file, folder or link.');
      }
      const size = (await this.files.stat(staged))?.size ?? 0;
      return { artifact: { staged, size }, saved: output && (await this.save(staged, output, job)) };
    } catch (error) {
      await this.scratch.release(staged);
      throw error;
    }
  }

  private async *chunksOf(
    members: Member[],
    asTar: boolean,
    cover: Picture | undefined,
    job: Job,
  ): AsyncGenerator<Buffer> {
    const batches = batchesOf(members, this.files, job);
    if (cover) yield cover.bytes;
    yield* asTar ? tarChunks(batches) : zipChunks(batches, cover?.bytes.length ?? 0);
  }

  /** Makes the next chunks while the disk takes the last. */
  private async write(staged: string, chunks: AsyncIterable<Buffer>): Promise<void> {
    const ahead = Readable.from(chunks, { highWaterMark: 2 });
    await this.files.writeFile(staged, ahead).finally(() => ahead.destroy());
  }

  /** The workspace gets a copy, so that the download stays what was exported. */
  private async save(staged: string, to: Located, job: Job): Promise<Outcome['saved']> {
    job.stage = 'saving';
    job.current = to.relative;
    const copy = await this.scratch.reserve();
    const source = (await this.files.open(staged)).stream();
    async function* untilCancelled(): AsyncGenerator<Buffer> {
      for await (const chunk of source as AsyncIterable<Buffer>) {
        job.signal.throwIfAborted();
        yield chunk;
      }
    }
    try {
      await this.write(copy, untilCancelled());
      const { id } = await this.changes.apply([{ kind: 'place', staged: copy, to, overwrite: false }]);
      return { path: to.relative, changeId: id };
    } finally {
      source.destroy();
      await this.scratch.release(copy);
    }
  }

  private async asTarPath({ relative, access, workspace }: Located): Promise<Located> {
    const path = await this.paths.locate(tarName(relative), { ...access, workspaceId: workspace.id });
    refuseIfTaken(path);
    return path;
  }

  private async checkSpace(staged: string, needed: number): Promise<void> {
    const free = await this.files.freeSpace(parentOf(staged));
    if (needed <= free) return;
    throw new GatewayError(
      'NO_SPACE',
      `The export needs ${needed} bytes, and the disk has ${free} free. Free some space, or select less.`,
    );
  }
}

function tarName(name: string): string {
  return `${name.replace(/\.(zip|tar)$/i, '')}.tar`;
}

function refuseIfTaken({ exists, relative }: Located): void {
  if (exists) throw new GatewayError('EXISTS', `${relative} already exists. Choose another outputPath, or delete it.`);
}
