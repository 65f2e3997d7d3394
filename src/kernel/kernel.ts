import '../ports/token';
import { container as rootContainer, type DependencyContainer, type InjectionToken } from 'tsyringe';
import { GatewayError, messageOf, toGatewayError } from '../ports/errors';
import { Host } from '../ports/host';
import { Settings } from '../ports/settings';
import type { ServiceClass, Token } from '../ports/token';
import type { Access } from '../workspace/access';
import { Changes } from '../workspace/changes';
import { Paths } from '../workspace/paths';
import type { Call, Declaration, Exchange, Resolved, Route, RouteReply, Uses } from './define';
import { discover, type Discovered, type DiscoveredTool, type PluginModules } from './discovery';
import { parseInput } from './input';
import { budgetFor, type Budget } from './page';
import { pathRequestsIn } from './path-argument';
import { checkToolNames, Policy, type Caller } from './policy';

/** Gives a port its adapter: an object, or a service for the container to build on first use. */
export type Provide = <T>(port: Token<T>, adapter: NoInfer<T | ServiceClass<T>>) => void;

export interface CallOptions {
  readonly caller: Caller;
  readonly format: Budget['format'];
  readonly signal?: AbortSignal;
  readonly progress?: (message: string) => void;
}

/** One gateway: its container, its tools, and the pipeline that every call goes through. */
export class Kernel {
  readonly catalogue: Discovered;
  private readonly container: DependencyContainer = rootContainer.createChildContainer();
  private readonly toolsByName: ReadonlyMap<string, DiscoveredTool>;
  private readonly recovered: Promise<void>;

  constructor(modules: PluginModules, provideAdapters: (provide: Provide) => void) {
    this.catalogue = discover(modules);
    this.toolsByName = new Map(this.catalogue.tools.map((tool) => [tool.name, tool]));
    this.container.registerInstance(Kernel, this);
    provideAdapters((port, adapter) => {
      if (typeof adapter === 'function') this.container.register(port, { useToken: adapter as InjectionToken });
      else this.container.registerInstance(port, adapter);
    });
    this.recovered = this.get(Changes)
      .recover()
      .catch((error: unknown) => this.get(Host).log(`Recovery of unfinished changes failed: ${messageOf(error)}`));
  }

  get<T>(wanted: Token<T> | ServiceClass<T>): T {
    return this.container.resolve(wanted as InjectionToken<T>);
  }

  /** The tools that a caller is offered. */
  tools(caller: Caller): DiscoveredTool[] {
    const policy = this.policyFor(caller);
    return this.catalogue.tools.filter((tool) => policy.refusal(tool) === undefined);
  }

  tool(name: string): DiscoveredTool {
    const tool = this.toolsByName.get(name);
    if (!tool) throw new GatewayError('NOT_FOUND', `There is no tool called ${name}. List the tools for their names.`);
    return tool;
  }

  /** Runs a tool. Every failure is a `GatewayError`. */
  async call(name: string, input: unknown, options: CallOptions): Promise<Record<string, unknown>> {
    const tool = this.tool(name);
    return this.pipeline(tool, tool, input, options, (...parts) => tool.run(...parts));
  }

  /** Runs a plugin's byte route. */
  async serve(route: Route, input: unknown, exchange: Exchange, options: CallOptions): Promise<RouteReply> {
    return this.pipeline(route, this.tool(route.tool), input, options, (parsed, services, call) =>
      route.run(parsed, services, { ...call, ...exchange }),
    );
  }

  async dispose(): Promise<void> {
    await this.recovered;
    await this.container.dispose();
  }

  private async pipeline<T>(
    declaration: Declaration,
    tool: DiscoveredTool,
    given: unknown,
    { caller, format, signal = new AbortController().signal, progress = () => undefined }: CallOptions,
    run: (input: Record<string, unknown>, services: Resolved<Uses>, call: Call<string>) => T | Promise<T>,
  ): Promise<T> {
    const host = this.get(Host);
    const started = performance.now();
    let outcome = 'ok';
    try {
      const policy = this.policyFor(caller);
      const refusal = policy.refusal(tool, declaration.effect);
      if (refusal) throw new GatewayError('DENIED', `${tool.name} is off: ${refusal}. Only the user can change that.`);
      const input = parseInput(declaration, given);
      const access: Access = {
        audience: caller.audience,
        readOnly: policy.readOnly,
        tool: tool.name,
        workspaceId: input.workspaceId as string | undefined,
        defaultWorkspace: caller.workspace,
        neighbours: caller.neighbours,
      };
      await this.recovered;
      await this.locatePaths(input, access);
      const error = (code: string, whatHappened: string): GatewayError =>
        new GatewayError<string>(code, `${whatHappened} ${tool.errors?.[code] ?? ''}`.trim());
      return await run(input, this.resolve(declaration.uses), {
        signal,
        access,
        progress,
        error,
        budget: budgetFor(format),
      });
    } catch (thrown) {
      const error = toGatewayError(thrown);
      outcome = error.code === 'INTERNAL' && thrown instanceof Error ? `INTERNAL ${thrown.stack ?? ''}` : error.code;
      throw error;
    } finally {
      // Arguments are left out: they hold the user's text, and commands can hold secrets.
      const label = 'path' in declaration ? `/api${String(declaration.path)}` : tool.name;
      // The web UI reads every second to stay current, which would bury all else.
      const isRoutine =
        caller.audience === 'person' && declaration.effect === 'read' && !outcome.startsWith('INTERNAL');
      if (!isRoutine) host.log(`${caller.audience} ${label} ${(performance.now() - started).toFixed(1)} ms ${outcome}`);
    }
  }

  private policyFor(caller: Caller): Policy {
    if (caller.tools) checkToolNames(caller.tools, this.catalogue);
    return new Policy(caller, this.get(Settings).current);
  }

  private async locatePaths(input: Record<string, unknown>, access: Access): Promise<void> {
    for (const { request, replace } of pathRequestsIn(input)) {
      const { text, options, settled } = request;
      const workspaceId = (input[options.workspaceArgument ?? ''] as string | undefined) ?? access.workspaceId;
      try {
        replace(await this.get(Paths).locate(text, { ...access, workspaceId }, options));
      } catch (error) {
        if (!settled) throw error;
        replace({ given: text, error: toGatewayError(error) });
      }
    }
  }

  private resolve(uses: Uses = {}): Resolved<Uses> {
    return Object.fromEntries(Object.entries(uses).map(([name, wanted]) => [name, this.get(wanted)]));
  }
}
