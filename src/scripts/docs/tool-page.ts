import type { Plugin } from '../../kernel/define';
import type { ToolDescription } from '../../kernel/describe';
import type { JsonSchema } from '../../kernel/json-schema';
import { DEFAULT_SETTINGS } from '../../ports/settings';
import type { RanExample } from './example-output';
import { codeBlock, literal, sections, table } from './markdown';

const EFFECTS = { read: 'counts as reading', write: 'changes files', execute: 'runs or controls programs' } as const;
const GENERATED = '<!-- Written by `npm run docs` from the declarations in plugins/. Change those, not this. -->';

export function pageName(tool: string): string {
  return `${tool.replaceAll('_', '-')}.md`;
}

export function toolPage(tool: ToolDescription, examples: readonly RanExample[]): string {
  const errors = Object.entries(tool.errors).map(([code, note]) => [`\`${code}\``, literal(note)]);
  const argumentRows = fieldsOf(tool.inputSchema).map(({ name, schema, required }) => [
    `\`${name}\``,
    typeOf(schema),
    schema.default === undefined ? (required ? 'required' : '') : `\`${JSON.stringify(schema.default)}\``,
    literal(schema.description ?? ''),
  ]);
  const resultRows = fieldsOf(tool.outputSchema).map(({ name, schema, required }) => [
    `\`${name}\``,
    typeOf(schema) + (required ? '' : ', optional'),
    literal(schema.description ?? ''),
  ]);
  const restInput = examples.find(({ example }) => 'shows' in example)?.input ?? '{}';
  const { host, port } = DEFAULT_SETTINGS;
  return sections(
    `# ${tool.name}`,
    GENERATED,
    literal(tool.summary),
    tool.details,
    `It ${EFFECTS[tool.effect]}. Plugin: \`${tool.plugin}\`${tool.core ? '; in the `core` set' : ''}.`,
    '## Arguments',
    table(['Name', 'Type', 'Default', 'Meaning'], argumentRows),
    '## Result',
    'MCP gives compact text, as in the examples. REST and `format=json` give these fields:',
    table(['Field', 'Type', 'Meaning'], resultRows),
    '## Common errors',
    errors.length > 0 && table(['Code', 'What to do'], errors),
    'Any tool can fail with one of the [shared codes](../results.md#errors).',
    '## Examples',
    ...examples.flatMap((ran) => exampleParts(tool.name, ran)),
    '## REST',
    codeBlock(`curl http://${host}:${port}/api/tools/${tool.name} -d '${restInput.replaceAll("'", `'\\''`)}'`, 'sh'),
  );
}

export function indexPage(plugins: readonly Plugin[], tools: readonly ToolDescription[]): string {
  return sections(
    '# Tool reference',
    GENERATED,
    `${tools.length} tools; ★ marks the \`core\` set. [Results](../results.md) explains paging, positions, workspaces and errors.`,
    ...plugins.flatMap(({ name, summary, routes = [] }) => [
      `## ${name}`,
      literal(summary),
      table(
        ['Tool', 'Purpose'],
        tools
          .filter(({ plugin }) => plugin === name)
          .map((tool) => [`[${tool.name}](${pageName(tool.name)})${tool.core ? ' ★' : ''}`, literal(tool.summary)]),
      ),
      routes.length > 0 &&
        table(
          ['Route', 'Purpose'],
          routes.map((route) => [`\`${route.methods.join(', ')} /api${route.path}\``, literal(route.summary)]),
        ),
    ]),
  );
}

function exampleParts(tool: string, { example, input, output }: RanExample): string[] {
  const files = Object.entries(example.files ?? {}).map(([name, content]) => {
    if (name.endsWith('/')) return `${name} (an empty folder)`;
    if (typeof content !== 'string') return `${name} (${content.length} bytes)`;
    return content === ''
      ? `${name} (empty)`
      : `${name}\n${content
          .trimEnd()
          .replaceAll('\r', '')
          .replace(/^(?=.)/gm, '    ')}`;
  });
  const earlier = (example.before ?? []).map((step) => `> ${step.tool} ${JSON.stringify(step.input)}\n…\n`);
  return [
    files.length > 0 ? 'With these files:' : 'In an empty workspace:',
    codeBlock(
      [...(files.length > 0 ? [...files, ''] : []), `${earlier.join('')}> ${tool} ${input}`, output].join('\n'),
    ),
  ];
}

/** An object's fields, those of nested objects and lists included, as `items[].path`. */
function fieldsOf(schema: JsonSchema, at = ''): { name: string; schema: JsonSchema; required: boolean }[] {
  if (schema.anyOf) return schema.anyOf.flatMap((option) => fieldsOf(option, at));
  if (schema.items) return fieldsOf(schema.items, `${at}[]`);
  return Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
    const name = at ? `${at}.${key}` : key;
    return [{ name, schema: field, required: schema.required?.includes(key) ?? false }, ...fieldsOf(field, name)];
  });
}

function typeOf(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map((value) => `\`${String(value)}\``).join(', ');
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' or ');
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  return [schema.type ?? 'any'].flat().join(' or ');
}
