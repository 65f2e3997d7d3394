import {
  FileSystem,
  GatewayError,
  Host,
  inject,
  joinResource,
  parentOf,
  Scratch,
  service,
  z,
  type Located,
  type Resource,
} from '../../src/sdk';
import { BUILT_IN_COVERS, drawCover, type BuiltInCover } from './built-in-covers';
import { coverTooLarge, MAX_COVER_BYTES, pictureOf, pictureOfDataUrl, type Picture } from './picture';

export const coverId = z.enum(['dawn', 'tide', 'aurora', 'custom']);
type CoverId = z.infer<typeof coverId>;

const DEFAULT_COVER = 'dawn';
const storedChoice = z.object({ version: z.literal(1), chosen: coverId });

export interface CoverList {
  readonly chosen: CoverId;
  readonly covers: { id: CoverId; name: string; mimeType: string; url: string }[];
}

/** The pictures that disguise an export. The choice is in the state folder, so all windows share it. */
@service()
export class Covers {
  private readonly drawn: Partial<Record<BuiltInCover, Promise<Buffer>>> = {};
  private readonly choiceFile: Resource;
  private readonly customFile: Resource;

  constructor(
    @inject(Host) host: Host,
    @inject(FileSystem) private readonly files: FileSystem,
    private readonly scratch: Scratch,
  ) {
    this.choiceFile = joinResource(host.stateFolder, 'export/cover.json');
    this.customFile = joinResource(host.stateFolder, 'export/custom-cover');
  }

  /** The cover that a call names, else the chosen one. */
  async forCall({ imageDataUrl, coverPath }: { imageDataUrl?: string; coverPath?: Located }): Promise<Picture> {
    if (imageDataUrl && coverPath) throw new GatewayError('INVALID_INPUT', 'Pass imageDataUrl or coverPath, not both.');
    if (imageDataUrl) return pictureOfDataUrl(imageDataUrl);
    if (coverPath) return pictureOf(await this.read(coverPath.resource, coverPath.relative), coverPath.relative);
    return this.picture(await this.chosen());
  }

  async picture(id: CoverId): Promise<Picture> {
    if (id !== 'custom') return pictureOf(await (this.drawn[id] ??= drawCover(id)), id);
    if (!(await this.files.stat(this.customFile))) {
      throw new GatewayError('NOT_FOUND', 'There is no custom cover. Upload a PNG or JPEG first.');
    }
    return pictureOf(await this.read(this.customFile, 'The custom cover'), 'The custom cover');
  }

  async list(): Promise<CoverList> {
    const covers: CoverList['covers'] = Object.entries(BUILT_IN_COVERS).map(([id, { name }]) => ({
      id: id as CoverId,
      name,
      mimeType: 'image/png',
      url: `/api/export-covers/${id}`,
    }));
    const stat = await this.files.stat(this.customFile);
    const custom = stat && (await this.picture('custom').catch(() => undefined));
    if (custom) {
      const url = `/api/export-covers/custom?v=${Math.round(stat.mtimeMs)}`;
      covers.push({ id: 'custom', name: 'Custom', mimeType: custom.mimeType, url });
    }
    return { chosen: await this.chosen(), covers };
  }

  async choose(chosen: CoverId): Promise<void> {
    if (chosen === 'custom') await this.picture(chosen);
    const choice: z.infer<typeof storedChoice> = { version: 1, chosen };
    await this.store(this.choiceFile, Buffer.from(JSON.stringify(choice)));
  }

  async upload(bytes: Buffer): Promise<void> {
    await this.store(this.customFile, pictureOf(bytes, 'The upload').bytes);
    await this.choose('custom');
  }

  /** The default, if nothing was chosen or the choice is in a format of another version. */
  private async chosen(): Promise<CoverId> {
    try {
      const { chosen } = storedChoice.parse(JSON.parse((await this.read(this.choiceFile, 'The choice')).toString()));
      return chosen === 'custom' && !(await this.files.stat(this.customFile)) ? DEFAULT_COVER : chosen;
    } catch {
      return DEFAULT_COVER;
    }
  }

  private async read(resource: Resource, source: string): Promise<Buffer> {
    const file = await this.files.open(resource);
    try {
      if (file.stat.size > MAX_COVER_BYTES) throw coverTooLarge(source);
      return await file.read(0, file.stat.size);
    } finally {
      await file.close();
    }
  }

  /** By a rename, so that another window never reads half of it. */
  private async store(resource: Resource, bytes: Buffer): Promise<void> {
    const staged = await this.scratch.reserve();
    try {
      await this.files.writeFile(staged, bytes);
      await this.files.createDirectory(parentOf(resource));
      await this.files.rename(staged, resource);
    } finally {
      await this.scratch.release(staged);
    }
  }
}
