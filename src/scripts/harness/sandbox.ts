import { rm } from 'node:fs/promises';
import { createHeadlessKernel, type HeadlessOptions } from '../../hosts/node/headless';
import type { Kernel } from '../../kernel/kernel';
import { McpEndpoint } from '../../server/mcp-endpoint';
import { GatewayClient } from './client';
import { Folder } from './folder';
import { temporaryFolder } from './programs';

/** A temporary folder that holds a workspace, `demo`, and a state folder; and what must be stopped before it goes. */
export class Sandbox {
  readonly files: Folder;
  readonly stateFolder: string;
  private readonly cleanUps: (() => unknown)[] = [];

  private constructor(readonly folder: Folder) {
    this.files = new Folder(folder.path('demo'));
    this.stateFolder = folder.path('state');
  }

  static async create(): Promise<Sandbox> {
    const folder = new Folder(await temporaryFolder());
    await folder.write('demo/');
    return new Sandbox(folder);
  }

  /** Runs at `dispose`, the latest first. */
  defer(cleanUp: () => unknown): void {
    this.cleanUps.unshift(cleanUp);
  }

  async connect(url: string, headers?: Record<string, string>): Promise<GatewayClient> {
    const client = await GatewayClient.connect(url, headers);
    this.defer(() => client.close());
    return client;
  }

  /** A headless gateway in this process, on a free port. */
  async startKernel(options: Partial<HeadlessOptions> = {}): Promise<{ kernel: Kernel; url: string }> {
    const { files, stateFolder } = this;
    const settings = { port: 0, ...options.settings };
    const kernel = await createHeadlessKernel({ folders: [files.root], stateFolder, ...options, settings });
    this.defer(() => kernel.dispose());
    const status = await kernel.get(McpEndpoint).start();
    if (!('url' in status)) throw new Error(`The gateway did not start: ${JSON.stringify(status)}`);
    return { kernel, url: status.url };
  }

  /** A client of a new gateway. */
  async start(options: Partial<HeadlessOptions> = {}): Promise<GatewayClient> {
    return this.connect((await this.startKernel(options)).url);
  }

  async dispose(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0)) await cleanUp();
    await rm(this.folder.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
