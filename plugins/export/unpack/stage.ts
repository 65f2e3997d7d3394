import { joinResource, type FileSystem, type Resource } from '../../../src/sdk';
import type { Job } from '../job';
import { damaged, whole, type ArchiveEntry } from './archive';
import type { Plan, Planned } from './plan';

const CONCURRENCY = 16;
/** A larger file is streamed, and the archive waits for it. */
const BUFFERED_BYTES = 512 * 1024;

/** Writes what the plan holds into `root`, which is new. Nothing is still being written when this ends. */
export async function stage(
  plan: Plan,
  entries: AsyncIterable<ArchiveEntry>,
  root: Resource,
  files: FileSystem,
  job: Job,
): Promise<void> {
  const at = ({ path }: Planned): Resource => joinResource(root, path);
  const folders: Planned[] = [];
  const links: Planned[] = [];
  const bySource = new Map<number, [Planned, ...Planned[]]>();
  await files.createDirectory(root);
  for (const item of plan.items()) {
    await job.checkpoint();
    if (item.source === undefined) (item.type === 'directory' ? folders : links).push(item);
    else if (bySource.has(item.source)) bySource.get(item.source)?.push(item);
    else bySource.set(item.source, [item]);
  }

  async function finish(item: Planned): Promise<void> {
    await files.setAttributes(at(item), { mode: modeOf(item), mtimeMs: timeOf(item) });
    job.entriesDone++;
  }

  async function* counted(entry: ArchiveEntry): AsyncGenerator<Buffer> {
    for await (const chunk of entry.content()) {
      await job.checkpoint();
      job.bytesDone += chunk.length;
      yield chunk;
    }
  }

  /** Reads the archive in order, and gives the work that is left for each file. */
  async function* fileTasks(): AsyncGenerator<() => Promise<void>> {
    let index = 0;
    for await (const entry of entries) {
      await job.checkpoint();
      const [item, ...copies] = bySource.get(index) ?? [];
      bySource.delete(index++);
      if (!item) continue;
      if (entry.size !== item.size) break;
      job.current = item.path;
      const content = item.size > BUFFERED_BYTES ? undefined : await whole(counted(entry));
      if (!content) await files.writeFile(at(item), counted(entry));
      yield async () => {
        if (content) await files.writeFile(at(item), content);
        for (const copy of copies) {
          job.signal.throwIfAborted();
          await files.copy(at(item), at(copy));
          job.bytesDone += copy.size;
          await finish(copy);
        }
        await finish(item);
      };
    }
  }

  await inParallel(folders, job, (folder) => files.createDirectory(at(folder)));
  await inParallel(fileTasks(), job, (task) => task());
  // Links come after the files, so that nothing can be written through one.
  await inParallel(links, job, async (link) => {
    await files.createLink(at(link), link.target ?? '');
    await finish(link);
  });
  // Last, since writing in a folder changes its time.
  await inParallel(folders, job, finish);
  if (job.entriesDone !== job.entriesTotal) throw damaged('it changed while it was read');
}

/** Never set-user-id, and always open enough for the owner to move the result or take it back. */
function modeOf({ type, mode }: Planned): number | undefined {
  if (mode === undefined || type === 'symlink') return undefined;
  return (mode & 0o777) | (type === 'directory' ? 0o700 : 0o400);
}

function timeOf({ mtimeMs }: Planned): number | undefined {
  return mtimeMs !== undefined && mtimeMs >= 0 && mtimeMs < 2 ** 45 ? mtimeMs : undefined;
}

/** After a failure it waits for the work under way, which would else write into a folder that is being removed. */
async function inParallel<T>(
  items: Iterable<T> | AsyncIterable<T>,
  job: Job,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const underWay = new Set<Promise<void>>();
  const failures: unknown[] = [];
  try {
    for await (const item of items) {
      await job.checkpoint();
      const started: Promise<void> = work(item)
        .catch((error: unknown) => void failures.push(error))
        .finally(() => underWay.delete(started));
      underWay.add(started);
      if (underWay.size >= CONCURRENCY) await Promise.race(underWay);
      if (failures.length > 0) break;
    }
  } finally {
    await Promise.all(underWay);
  }
  if (failures.length > 0) throw failures[0];
}
