import type { Readable } from 'node:stream';
import {
  Changes,
  codeOf,
  FileSystem,
  GatewayError,
  Ids,
  inject,
  Paths,
  Scratch,
  service,
  type Access,
  type Located,
} from '../../../src/sdk';
import type { Transfer } from './tus';

/** How long an upload can be resumed after its last request. */
const IDLE_MS = 24 * 60 * 60 * 1000;
/** How long a finished one is remembered, for a client that missed the last answer. */
const FINISHED_MS = 60 * 1000;

interface Destination {
  readonly path: Located;
  readonly overwrite: boolean;
}

/** Uploads in progress. Each is staged in `Scratch`, and lands by one change when its last byte is in. */
@service()
export class Uploads {
  private readonly active = new Map<string, { transfer: Transfer; access: Access; expiry: NodeJS.Timeout }>();

  constructor(
    private readonly changes: Changes,
    private readonly paths: Paths,
    private readonly scratch: Scratch,
    private readonly ids: Ids,
    @inject(FileSystem) private readonly files: FileSystem,
  ) {}

  /** Refuses at once what would be refused at the end, so that no bytes are sent in vain. */
  async prepare(destination: Destination): Promise<Transfer> {
    const { path, overwrite } = destination;
    await this.changes.apply([{ kind: 'write', path, content: new Uint8Array(), overwrite }], { dryRun: true });
    return this.transferTo(destination, await this.scratch.reserve());
  }

  find(id: string, access: Access): Transfer {
    const upload = this.active.get(id);
    if (upload?.access.audience !== access.audience) {
      throw new GatewayError('NOT_FOUND', `There is no upload ${id}; it may have expired. Start it again.`);
    }
    upload.expiry.refresh();
    return upload.transfer;
  }

  dispose(): void {
    for (const { expiry } of this.active.values()) clearTimeout(expiry);
  }

  private transferTo({ path, overwrite }: Destination, staged: string): Transfer {
    let size = 0;
    const keepFor = (ms: number): void => {
      clearTimeout(this.active.get(transfer.id)?.expiry);
      const expiry = setTimeout(() => void transfer.discard().catch(() => undefined), ms).unref();
      this.active.set(transfer.id, { transfer, access: path.access, expiry });
    };
    // A client takes "all bytes received" for success, so an upload that cannot land must be gone.
    const land = async (): Promise<void> => {
      try {
        // Located afresh: links and settings may have changed while the bytes came in.
        const to = await this.paths.locate(path.relative, { ...path.access, workspaceId: path.workspace.id });
        transfer.changeId = (await this.changes.apply([{ kind: 'place', staged, to, overwrite }])).id;
        keepFor(FINISHED_MS);
      } catch (error) {
        await transfer.discard();
        throw error;
      }
    };
    const transfer: Transfer = {
      id: this.ids.next('upload'),
      begin: async (declared) => {
        size = declared;
        await this.files.writeFile(staged, new Uint8Array());
        keepFor(IDLE_MS);
        if (size === 0) await land();
        else if (size > (await this.files.freeSpace(staged))) await noSpace();
      },
      append: async (bytes: Readable) => {
        if (transfer.changeId !== undefined) return size;
        await this.scratch.append(staged, bytes).catch(async (error: unknown) => {
          if (codeOf(error) === 'ENOSPC' || codeOf(error) === 'EDQUOT') await noSpace();
          if ((await transfer.received()) < size) throw error;
        });
        if ((await transfer.received()) === size) await land();
        return transfer.received();
      },
      received: async () => (transfer.changeId === undefined ? ((await this.files.stat(staged))?.size ?? 0) : size),
      discard: async () => {
        clearTimeout(this.active.get(transfer.id)?.expiry);
        this.active.delete(transfer.id);
        transfer.record = undefined;
        await this.scratch.release(staged);
      },
    };
    const noSpace = async (): Promise<never> => {
      await transfer.discard();
      throw new GatewayError('NO_SPACE', `The disk has no room for ${path.relative} (${size} bytes). Free some space.`);
    };
    return transfer;
  }
}
