import type { Readable } from 'node:stream';
import { ReadableStream } from 'node:stream/web';
import { DataStore, MemoryLocker, Server, type Upload } from '@tus/server';
import { GatewayError, type Exchange } from '../../../src/sdk';

/** One upload, as the protocol needs it. */
export interface Transfer {
  readonly id: string;
  /** The protocol's record, once the upload has been created. */
  record?: Upload;
  /** Set once the file is in the workspace. */
  changeId?: string;
  begin(size: number): Promise<void>;
  /** Stores more bytes. Gives how many there are now. */
  append(bytes: Readable): Promise<number>;
  received(): Promise<number>;
  discard(): Promise<void>;
}

const locker = new MemoryLocker();

/** A store of the one upload that the request is about, which the route has already found and checked. */
class TransferStore extends DataStore {
  override extensions = ['creation', 'creation-with-upload', 'termination'];

  constructor(private readonly transfer?: Transfer) {
    super();
  }

  private get current(): Transfer {
    if (!this.transfer) throw new GatewayError('NOT_FOUND', 'There is no such upload. Start it again.');
    return this.transfer;
  }

  override async create(record: Upload): Promise<Upload> {
    await this.current.begin(record.size ?? 0);
    return (this.current.record = record);
  }

  override write(bytes: Readable): Promise<number> {
    return this.current.append(bytes);
  }

  override async getUpload(id: string): Promise<Upload> {
    const { record } = this.current;
    if (!record) throw new GatewayError('NOT_FOUND', `The upload ${id} has ended. Start it again.`);
    record.offset = await this.current.received();
    return record;
  }

  override remove(): Promise<void> {
    return this.current.discard();
  }
}

/** Answers one request of tus 1.0. A coded failure is thrown, for the gateway to answer in its own form. */
export async function speakTus({ request, response }: Exchange, transfer?: Transfer): Promise<void> {
  const server = new Server({
    path: '/api/uploads',
    datastore: new TransferStore(transfer),
    locker,
    allowedOrigins: [],
    // A client that resumes has given up on its earlier request.
    lockDrainTimeout: 100,
    namingFunction: () => transfer?.id ?? '',
    getFileIdFromRequest: () => transfer?.id,
    // Relative, so that it holds behind a forwarded port's path prefix.
    generateUrl: (_, { id }) => (/\/(\?|$)/.test(request.url ?? '') ? id : `uploads/${id}`),
    onUploadFinish: () => Promise.resolve({ headers: { 'X-Change-Id': transfer?.changeId ?? '' } }),
    onResponseError(_, error) {
      if (error instanceof GatewayError) throw error;
      return undefined;
    },
  });
  const answer = await server.handleWeb(toWebRequest(request));
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
}

/** The library's own conversion copies every chunk, and queues thousands of them while the disk is behind. */
function toWebRequest(request: Exchange['request']): Request {
  const { method = 'GET', url = '', headers } = request;
  const body = method === 'HEAD' ? undefined : ReadableStream.from(request.iterator({ destroyOnReturn: false }));
  return new Request(`http://localhost${url}`, { method, headers, body, duplex: 'half' } as RequestInit);
}
