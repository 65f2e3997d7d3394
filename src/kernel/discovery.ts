import { z } from 'zod/v3';
import type { Plugin, Tool } from './define';

/** The modules under `plugins/`, by file. */
export type PluginModules = Readonly<Record<string, { readonly default?: unknown }>>;

export interface DiscoveredTool extends Tool {
  readonly plugin: string;
  readonly file: string;
}

export interface Discovered {
  readonly plugins: readonly Plugin[];
  readonly tools: readonly DiscoveredTool[];
}

const words = z.string().min(1);
const method = z.custom((value) => typeof value === 'function', 'Expected a function');
const declaration = z.object({
  summary: words,
  effect: z.enum(['read', 'write', 'execute']),
  input: z.record(z.instanceof(z.ZodType, { message: 'Expected a zod schema' })),
  uses: z.record(z.union([z.symbol(), method])).optional(),
  run: method,
});
const toolShape = declaration.extend({
  name: z.string().regex(/^[a-z][a-z\d]*(_[a-z\d]+)*$/, 'Expected snake_case'),
  output: z.instanceof(z.ZodObject, { message: 'Expected z.object(…)' }),
  errors: z.record(z.string().regex(/^[A-Z][A-Z_]*$/, 'Expected an UPPER_CASE code'), words).optional(),
  examples: z.array(z.unknown()),
  text: method,
});
const pluginShape = z.object({
  name: words,
  summary: words,
  routes: z.array(declaration.extend({ path: z.string().startsWith('/'), tool: words })).optional(),
});

/** Checks every declaration. A malformed or duplicate one is an error that names its file. */
export function discover(modules: PluginModules): Discovered {
  const found = Object.entries(modules)
    .map(([key, module]) => {
      const file = key.slice(key.lastIndexOf('plugins/'));
      return { file, folder: file.split('/')[1] ?? '', declared: module.default };
    })
    .sort((a, b) => (a.file < b.file ? -1 : 1));
  const isTool = ({ file }: { file: string }): boolean => file.split('/')[2] === 'tools';

  const plugins = found
    .filter((module) => !isTool(module))
    .map(({ file, folder, declared }) => {
      check(file, declared, pluginShape, 'definePlugin');
      const plugin = declared as Plugin;
      if (plugin.name !== folder) throw new Error(`${file}: the plugin must be named after its folder, ${folder}.`);
      return plugin;
    });

  const tools = new Map<string, DiscoveredTool>();
  for (const { file, folder, declared } of found.filter(isTool)) {
    check(file, declared, toolShape, 'defineTool');
    const tool = { ...(declared as Tool), plugin: folder, file };
    const twin = tools.get(tool.name);
    if (twin) throw new Error(`${file}: the tool ${tool.name} is already declared in ${twin.file}. Rename one.`);
    if (!plugins.some(({ name }) => name === folder))
      throw new Error(`${file}: plugins/${folder}/plugin.ts is missing.`);
    tools.set(tool.name, tool);
  }
  return { plugins, tools: [...tools.values()] };
}

function check(file: string, declared: unknown, shape: z.ZodTypeAny, definer: string): void {
  if (declared === undefined) throw new Error(`${file}: it must have "export default ${definer}({…})".`);
  const issues = shape.safeParse(declared).error?.issues ?? [];
  if (issues.length === 0) return;
  throw new Error(`${file}: ${issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ')}.`);
}
