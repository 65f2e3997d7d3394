import { paddingAfter, TAR_BLOCK } from '../tar-format';
import type { Batch } from './contents';
import type { Member } from './selection';

const TYPES = { file: 'File', directory: 'Directory', symlink: 'SymbolicLink' } as const;
const ZEROS = Buffer.alloc(2 * TAR_BLOCK);

/** A POSIX tar. The library's own packer reads the disk itself, so only its headers are used. */
export async function* tarChunks(batches: AsyncIterable<Batch>): AsyncGenerator<Buffer> {
  const { Header, Pax } = await import('tar');

  function headerOf({ name: path, type, size, mode, mtimeMs, target: linkpath }: Member): Buffer {
    const fields = { path, linkpath, size: type === 'file' ? size : 0 };
    const mtime = new Date(Math.floor(mtimeMs / 1000) * 1000);
    const block = Buffer.alloc(TAR_BLOCK);
    const needsPax = new Header({ ...fields, type: TYPES[type], mode, mtime, uid: 0, gid: 0 }).encode(block);
    return needsPax ? Buffer.concat([new Pax(fields).encode(), block]) : block;
  }
  const paddingOf = ({ size }: Member): Buffer => ZEROS.subarray(0, paddingAfter(size));

  for await (const batch of batches) {
    if (Array.isArray(batch)) {
      yield Buffer.concat(
        batch.flatMap(({ member, content }) =>
          member.type === 'file' ? [headerOf(member), content, paddingOf(member)] : [headerOf(member)],
        ),
      );
    } else {
      yield headerOf(batch.member);
      yield* batch.chunks;
      yield paddingOf(batch.member);
    }
  }
  yield ZEROS;
}
