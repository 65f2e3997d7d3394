import type { Effect, Example } from './define';
import type { DiscoveredTool } from './discovery';
import { inputSchemaOf } from './input';
import { toJsonSchema, type ObjectSchema } from './json-schema';

/** All that is said of a tool: the source of its MCP entry, its OpenAPI entry and its reference page. */
export interface ToolDescription {
  readonly name: string;
  readonly title: string;
  readonly plugin: string;
  readonly core: boolean;
  readonly effect: Effect;
  readonly summary: string;
  readonly details?: string;
  /** Purpose, arguments with their defaults, and common errors, as a model reads them. */
  readonly description: string;
  readonly inputSchema: ObjectSchema;
  readonly outputSchema: ObjectSchema;
  readonly errors: Readonly<Record<string, string>>;
  /** The arguments of the examples that succeed. */
  readonly exampleInputs: readonly Example['input'][];
}

const descriptions = new WeakMap<DiscoveredTool, ToolDescription>();

export function describeTool(tool: DiscoveredTool): ToolDescription {
  let known = descriptions.get(tool);
  if (!known) {
    const { name, plugin, effect, summary, details, core = false, errors = {} } = tool;
    const inputSchema = inputSchemaOf(tool);
    known = {
      name,
      title: name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' '),
      plugin,
      core,
      effect,
      summary,
      details,
      description: [
        summary,
        ...argumentLines(inputSchema),
        ...Object.entries(errors).map(([code, note]) => `${code}: ${note}`),
      ].join('\n'),
      inputSchema,
      outputSchema: toJsonSchema(tool.output),
      errors,
      exampleInputs: tool.examples.filter((example) => 'shows' in example).map(({ input }) => input),
    };
    descriptions.set(tool, known);
  }
  return known;
}

// Defaults are spelled out here because some clients drop them from the schema.
function argumentLines({ properties, required = [] }: ObjectSchema): string[] {
  const optional = Object.entries(properties)
    .filter(([name]) => !required.includes(name) && name !== 'workspaceId')
    .map(([name, { default: value }]) =>
      value === undefined ? name : `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
    );
  return [
    ...(required.length > 0 ? [`Required: ${required.join(' ')}`] : []),
    ...(optional.length > 0 ? [`Optional: ${optional.join(' ')}`] : []),
  ];
}
