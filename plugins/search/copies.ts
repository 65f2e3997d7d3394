import { joinResource, type FileSystem, type Scratch } from '../../src/sdk';

/** A folder in `Scratch`, made on first use, for text that ripgrep cannot reach where it is. */
export class Copies {
  private made?: Promise<string>;
  private count = 0;

  constructor(
    private readonly files: FileSystem,
    private readonly scratch: Scratch,
  ) {}

  folder(): Promise<string> {
    return (this.made ??= this.scratch.reserve().then(async (folder) => {
      await this.files.createDirectory(folder);
      return folder;
    }));
  }

  /** Gives the copy's name in the folder. */
  async add(content: Uint8Array | AsyncIterable<Uint8Array>): Promise<string> {
    const name = String(this.count++);
    await this.files.writeFile(joinResource(await this.folder(), name), content);
    return name;
  }

  async release(): Promise<void> {
    if (this.made) await this.scratch.release(await this.made);
  }
}

/** Works through the items a few at a time, since each waits on a disk or a provider. It ends only when all have. */
export async function eachAtOnce<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  for (const result of await Promise.allSettled(Array.from({ length: 8 }, worker))) {
    if (result.status === 'rejected') throw result.reason;
  }
}
