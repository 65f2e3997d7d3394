import { GatewayError } from '../ports/errors';
import type { Access, Limits, Neighbour } from '../workspace/access';
import type { Effect } from './define';
import type { Discovered, DiscoveredTool } from './discovery';

/** What is known of whoever sent a request. The URL's fields can only narrow what the settings allow. */
export interface Caller {
  readonly audience: Access['audience'];
  /** Whether the caller showed the token, or needs none because it started this process. */
  readonly trusted: boolean;
  readonly workspace?: string;
  readonly tools?: readonly string[];
  readonly readOnly?: boolean;
  /** Set by routing, never by the caller. */
  readonly neighbours?: readonly Neighbour[];
}

/** What one caller may do. The settings bind agents; the web port's token is the user's own key. */
export class Policy {
  readonly readOnly: boolean;
  private readonly toolSets: Limits['toolSets'];

  constructor(caller: Caller, own: Limits) {
    const all = [own, ...(caller.neighbours ?? []).map(({ limits }) => limits)];
    if (!caller.trusted && all.some(({ requireToken }) => requireToken)) {
      throw tokenNeeded('A window that has this workspace requires the token');
    }
    const binding = caller.audience === 'agent' ? all : [];
    this.readOnly = binding.some(({ readOnly }) => readOnly) || caller.readOnly === true;
    this.toolSets = [...binding.flatMap(({ toolSets }) => toolSets), ...(caller.tools ? [caller.tools] : [])];
  }

  /** Why the tool, or a route with this effect that stands in for it, is not offered. Undefined if it is. */
  refusal(tool: DiscoveredTool, effect: Effect = tool.effect): string | undefined {
    if (this.readOnly && (effect !== 'read' || tool.hiddenWhenReadOnly)) return 'the gateway is in read-only mode';
    const selects = (name: string): boolean =>
      name === 'all' || name === tool.name || name === tool.plugin || (name === 'core' && tool.core === true);
    return this.toolSets.every((names) => names.some(selects)) ? undefined : 'it is not in the chosen tool set';
  }
}

/** Whether a window with these limits offers the caller this tool. */
export function offers(limits: Limits, caller: Caller, tool: DiscoveredTool): boolean {
  return (caller.trusted || !limits.requireToken) && new Policy(caller, limits).refusal(tool) === undefined;
}

export function tokenNeeded(reason: string): GatewayError {
  return new GatewayError(
    'DENIED',
    `${reason}. Send "Authorization: Bearer <token>"; the command "workspace-gateway token" prints it.`,
  );
}

/** A misspelt name would silently leave tools out. */
export function checkToolNames(names: readonly string[], { plugins, tools }: Discovered): void {
  const sets = ['all', 'core', ...plugins.map(({ name }) => name)];
  const unknown = names.find((name) => !sets.includes(name) && !tools.some((tool) => tool.name === name));
  if (unknown === undefined) return;
  throw new GatewayError('INVALID_INPUT', `${unknown} is no tool or tool set. Use ${sets.join(', ')} or tool names.`);
}
