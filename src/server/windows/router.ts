import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import type { Declaration, Exchange, Route, RouteReply } from '../../kernel/define';
import type { DiscoveredTool } from '../../kernel/discovery';
import { parseInput } from '../../kernel/input';
import { Kernel, type CallOptions } from '../../kernel/kernel';
import { budgetFor } from '../../kernel/page';
import { pathRequestsIn } from '../../kernel/path-argument';
import { checkToolNames, offers, type Caller } from '../../kernel/policy';
import { codeOf } from '../../ports/errors';
import type { Subscription } from '../../ports/events';
import { FileSystem } from '../../ports/file-system';
import { Host } from '../../ports/host';
import { Settings } from '../../ports/settings';
import { inject, service } from '../../ports/token';
import type { Limits } from '../../workspace/access';
import type { Dispatch } from '../api';
import type { Backend } from '../mcp/backend';
import { toolEntry, toolFailure, toolResult } from '../mcp/tools';
import { forward } from './forward';
import type { Controls, Forwarded } from './link';
import { Peers, type Peer } from './peers';
import { Plan, type Placement } from './plan';

type Result = Record<string, unknown>;

/** A window to run a call in (this one, if there is no peer), and the caller as that window is to see it. */
interface Destination {
  readonly peer?: Peer;
  readonly caller: Caller;
}

/** Failures that only mean that a window has nothing to add to a merged result. */
const NOTHING_TO_ADD = ['DENIED', 'NOT_FOUND', 'UNAVAILABLE'];

/** Sends each call to the window that owns it, before any pipeline sees it. */
@service()
export class Router implements Backend, Dispatch {
  readonly version: string;

  constructor(
    private readonly kernel: Kernel,
    private readonly peers: Peers,
    @inject(Settings) private readonly settings: Settings,
    @inject(FileSystem) private readonly files: FileSystem,
    @inject(Host) host: Host,
  ) {
    this.version = host.version;
  }

  /** The limits of every window on the port. */
  get limits(): Limits[] {
    return [this.settings.current, ...this.peers.list.map(({ record }) => record.facts.limits)];
  }

  /** The tools that any window offers the caller. */
  tools(caller: Caller): DiscoveredTool[] {
    const { catalogue } = this.kernel;
    const { limits } = this;
    if (caller.tools) checkToolNames(caller.tools, catalogue);
    return catalogue.tools.filter((tool) => limits.some((own) => offers(own, caller, tool)));
  }

  listTools({ caller, format }: CallOptions): Tool[] {
    return this.tools(caller).map((tool) => toolEntry(tool, format));
  }

  onChange(listener: () => void): Subscription {
    const subscriptions = [this.settings.onChange(listener), this.peers.onChange(listener)];
    return { dispose: () => subscriptions.forEach((subscription) => subscription.dispose()) };
  }

  callTool(name: string, input: unknown, options: CallOptions): Promise<CallToolResult> {
    const { caller, format } = options;
    return this.route({ name, input, caller, format, forMcp: true }, options).catch(
      toolFailure,
    ) as Promise<CallToolResult>;
  }

  call(name: string, input: unknown, options: CallOptions): Promise<Result> {
    const { caller, format } = options;
    return this.route({ name, input, caller, format, forMcp: false }, options) as Promise<Result>;
  }

  async serve(route: Route, input: unknown, exchange: Exchange, options: CallOptions): Promise<RouteReply> {
    const { peer, caller } =
      this.peers.list.length === 0 || runsAnywhere(route, input, options.caller)
        ? { caller: options.caller }
        : await this.destinationOf(route, this.kernel.tool(route.tool), input, options.caller);
    if (!peer) return this.kernel.serve(route, input, exchange, { ...options, caller });
    await forward(peer.record, exchange, caller);
    return 'handled';
  }

  /** Runs a call in this window. */
  readonly runHere = async (call: Forwarded, { signal, progress }: Controls): Promise<unknown> => {
    const { name, input, caller, format } = call;
    return this.render(call, await this.kernel.call(name, input, { caller, format, signal, progress }));
  };

  private async route(call: Forwarded, controls: Controls): Promise<unknown> {
    if (this.peers.list.length === 0) return this.runHere(call, controls);
    const tool = this.kernel.tool(call.name);
    const given = (call.input ?? {}) as Result;
    if (tool.merge && !given.workspaceId && !given[tool.routeBy ?? '']) {
      const input = parseInput(tool, call.input);
      const results = await this.runEverywhere(upToEndOfPage(call, input), controls);
      return this.render(call, tool.merge(results, budgetFor(call.format), input));
    }
    return this.runAt(await this.destinationOf(tool, tool, call.input, call.caller), call, controls);
  }

  private runAt({ peer, caller }: Destination, call: Forwarded, controls: Controls): Promise<unknown> {
    return peer ? peer.link.call({ ...call, caller }, controls) : this.runHere({ ...call, caller }, controls);
  }

  private async runEverywhere(call: Forwarded, controls: Controls): Promise<Result[]> {
    const { plan, toDestination } = await this.survey(call.caller);
    const outcomes = await Promise.allSettled(
      plan.everywhere(call.caller).map((placement) => {
        return this.runAt(toDestination(placement), { ...call, forMcp: false }, controls);
      }),
    );
    const results = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value as Result] : []));
    for (const outcome of outcomes) {
      if (outcome.status === 'fulfilled') continue;
      if (results.length === 0 || !NOTHING_TO_ADD.includes(codeOf(outcome.reason) ?? '')) throw outcome.reason;
    }
    return results;
  }

  private async destinationOf(
    declaration: Declaration,
    tool: DiscoveredTool,
    given: unknown,
    caller: Caller,
  ): Promise<Destination> {
    const { plan, toDestination } = await this.survey(caller);
    const placement = await plan.place({
      declaration,
      caller,
      input: parseInput(declaration, given),
      allows: (limits) => offers(limits, caller, tool),
      realPath: async (path) => (await this.files.resolve(path)).resource,
    });
    return toDestination(placement);
  }

  /** The windows at one moment. One that closes after it fails the call, which never moves to another. */
  private async survey(caller: Caller): Promise<{ plan: Plan; toDestination: (placement: Placement) => Destination }> {
    const own = await this.peers.ownFacts();
    const peers = this.peers.list;
    return {
      plan: new Plan([own, ...peers.map(({ record }) => record.facts)]),
      toDestination: ({ window, neighbours }) => ({
        peer: peers.find(({ record }) => record.facts === window),
        caller: { ...caller, neighbours },
      }),
    };
  }

  private render({ name, format, forMcp }: Forwarded, result: Result): unknown {
    return forMcp ? toolResult(this.kernel.tool(name), result, format) : result;
  }
}

/** A request that is about no workspace, such as a protocol's discovery or the user's cover, is the same in every window. */
function runsAnywhere(route: Route, given: unknown, caller: Caller): boolean {
  if (Object.keys(route.input).length === 0) return true;
  if (route.routeBy ?? caller.workspace) return false;
  const input = parseInput(route, given);
  return !input.workspaceId && pathRequestsIn(input).length === 0;
}

/** Any one window may hold all the items before a page, so the page is cut only after the merge. */
function upToEndOfPage(call: Forwarded, { offset, limit }: Result): Forwarded {
  if (typeof offset !== 'number' || typeof limit !== 'number') return call;
  return { ...call, format: 'json', input: { ...(call.input as object), offset: 1, limit: offset + limit - 1 } };
}
