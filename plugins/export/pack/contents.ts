import { codeOf, type FileSystem, type OpenFile } from '../../../src/sdk';
import type { Job } from '../job';
import { changedMeanwhile, unlessUnreadable, type Member } from './selection';

const BATCH_MEMBERS = 256;
/** A larger file is streamed by itself. */
const BATCH_BYTES = 2 * 1024 * 1024;
const CHUNK_BYTES = 512 * 1024;

export interface Loaded {
  readonly member: Member;
  readonly content: Buffer;
}

export interface Streamed {
  readonly member: Member;
  /** Exactly `member.size` bytes, or a failure. */
  readonly chunks: AsyncIterable<Buffer>;
}

/** Small members in memory, or one large file. */
export type Batch = Loaded[] | Streamed;

/** Reads the members, and keeps the job's progress. */
export async function* batchesOf(members: readonly Member[], files: FileSystem, job: Job): AsyncGenerator<Batch> {
  async function open(member: Member): Promise<OpenFile | undefined> {
    const file = await files.open(member.resource).catch((error: unknown) => {
      if (codeOf(error) === 'NOT_FOUND') throw changedMeanwhile(member.name, 'vanished');
      return unlessUnreadable(error);
    });
    if (file !== 'unreadable') return file;
    job.skip(member.name, file);
    job.entriesTotal--;
    job.bytesTotal -= member.size;
    return undefined;
  }

  async function loadAll(group: readonly Member[]): Promise<Loaded[]> {
    const contents = (await files.readAll(group.filter(({ type }) => type === 'file'))).values();
    const loaded: Loaded[] = [];
    for (const member of group) {
      const content =
        member.type === 'file' ? (contents.next().value ?? (await retry(member))) : Buffer.from(member.target ?? '');
      if (content) loaded.push({ member, content });
    }
    return loaded;
  }

  /** Learns why a file could not be read with the others. */
  async function retry(member: Member): Promise<Buffer | undefined> {
    const file = await open(member);
    try {
      const content = await file?.read(0, member.size + 1);
      if (content && content.length !== member.size) throw resized(member);
      return content;
    } finally {
      await file?.close();
    }
  }

  async function* stream(member: Member, file: OpenFile): AsyncGenerator<Buffer> {
    for (let position = 0; position < member.size; position += CHUNK_BYTES) {
      job.signal.throwIfAborted();
      const length = Math.min(CHUNK_BYTES, member.size - position);
      const chunk = await file.read(position, length);
      if (chunk.length < length) throw resized(member);
      job.bytesDone += length;
      yield chunk;
    }
    const after = await files.stat(member.resource);
    if (after && after.size !== member.size) throw resized(member);
    // What was read may be half old and half new.
    if (after && after.mtimeMs !== file.stat.mtimeMs) throw changedMeanwhile(member.name, 'was written to');
  }

  for (const group of groupsOf(members)) {
    await job.checkpoint();
    if (Array.isArray(group)) {
      job.current = group[0]?.name ?? '';
      const loaded = await loadAll(group);
      yield loaded;
      job.entriesDone += loaded.length;
      for (const { content } of loaded) job.bytesDone += content.length;
    } else {
      job.current = group.name;
      const file = await open(group);
      if (!file) continue;
      try {
        yield { member: group, chunks: stream(group, file) };
        job.entriesDone++;
      } finally {
        await file.close();
      }
    }
  }
}

function resized({ name }: Member): Error {
  return changedMeanwhile(name, 'changed size');
}

function* groupsOf(members: readonly Member[]): Generator<Member[] | Member> {
  let group: Member[] = [];
  let bytes = 0;
  for (const member of members) {
    if (group.length === BATCH_MEMBERS || (group.length > 0 && bytes + member.size > BATCH_BYTES)) {
      yield group;
      group = [];
      bytes = 0;
    }
    if (member.size > BATCH_BYTES) yield member;
    else {
      group.push(member);
      bytes += member.size;
    }
  }
  if (group.length > 0) yield group;
}
