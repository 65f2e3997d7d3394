import { mkdir } from 'node:fs/promises';
import { Host } from '../../../ports/host';
import { noProvider, TYPESCRIPT } from '../../../ports/languages';
import type { FileChange, LanguageDocument, Languages, SourceFile } from '../../../ports/languages';
import { nameOf, type Resource } from '../../../ports/resource';
import { inject, service, token } from '../../../ports/token';
import { unlessAborted } from '../../../workspace/languages/waiting';
import { Scratch } from '../../../workspace/scratch';
import { Workspaces } from '../../../workspace/workspaces';
import type { LanguageServer } from './language-server';
import { extensionOf, parseLaunch, typeScriptLaunch, type Launch } from './launch';
import { ServerDocument } from './server-document';
import { TypeScriptDocument } from './typescript-document';
import { typeScriptServer } from './typescript-requests';

/** The values of `--language-server`. */
export const LanguageServerFlags = token<readonly string[]>('LanguageServerFlags');

/** Language servers as child processes. Each starts on first use, and again on the first use after it has died. */
@service()
export class StdioLanguages implements Languages {
  readonly typescript = typeScriptServer(() => this.running(TYPESCRIPT)?.process);
  turnover = 0;
  private parsed?: Map<string, Launch>;
  private readonly servers = new Map<string, LanguageServer>();
  private readonly life = new AbortController();

  constructor(
    @inject(LanguageServerFlags) private readonly flags: readonly string[],
    @inject(Host) private readonly host: Host,
    private readonly workspaces: Workspaces,
    private readonly scratch: Scratch,
  ) {}

  /** By file extension. A later flag replaces an earlier one, and any flag the built-in server. */
  private get launches(): Map<string, Launch> {
    return (this.parsed ??= new Map(
      [typeScriptLaunch(this.host.installFolder), ...this.flags.map(parseLaunch)].flatMap((launch) =>
        launch.extensions.map((extension) => [extension, launch] as const),
      ),
    ));
  }

  familyOf(resource: Resource): string | undefined {
    return this.launches.get(extensionOf(resource))?.family;
  }

  isRunning(family: string): boolean {
    return this.running(family) !== undefined;
  }

  isOpen(resource: Resource): boolean {
    return this.running(this.familyOf(resource) ?? '')?.holds(resource) ?? false;
  }

  async open(file: SourceFile, signal: AbortSignal): Promise<LanguageDocument> {
    const launch = this.launches.get(extensionOf(file.resource));
    if (!launch) {
      const advice = 'Use the text tools, or ask the user to add one with --language-server.';
      throw noProvider(`No language server analyses ${nameOf(file.resource)}. ${advice}`);
    }
    const server = this.running(launch.family) ?? (await this.start(launch));
    await unlessAborted(server.initialized, signal);
    server.hold(file);
    return new (launch.family === TYPESCRIPT ? TypeScriptDocument : ServerDocument)(server, file, signal);
  }

  notify(changes: readonly FileChange[]): Promise<void> {
    for (const family of this.servers.keys()) this.running(family)?.hearOf(changes);
    return Promise.resolve();
  }

  async dispose(): Promise<void> {
    this.life.abort();
    await Promise.all(Array.from(this.servers.values(), ({ process }) => process.stop()));
  }

  private running(family: string): LanguageServer | undefined {
    const server = this.servers.get(family);
    return server?.process.ended.aborted ? undefined : server;
  }

  private async start(launch: Launch): Promise<LanguageServer> {
    const { LanguageServer } = await import('./language-server');
    const folders = await this.workspaces.list({ audience: 'agent' });
    const scratch = await this.scratch.reserve();
    await mkdir(scratch);
    this.life.signal.throwIfAborted();
    let server = this.running(launch.family);
    if (!server) {
      const roots = folders.map(({ name, root }) => ({ name, resource: root }));
      server = new LanguageServer(launch, scratch, roots, () => this.turnover++);
      this.servers.set(launch.family, server);
      const { ended } = server.process;
      ended.addEventListener('abort', () => this.host.log(String(ended.reason)));
    }
    return server;
  }
}
