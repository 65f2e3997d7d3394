import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { SERVER_NAME } from '../../src/hosts/node/connect/clients';
import { describeTool } from '../../src/kernel/describe';
import { discover } from '../../src/kernel/discovery';
import { pluginModules } from '../../src/plugins';

const ajv = new Ajv({ strict: false });

/** A schema and all those inside it, each with the name that leads to it. */
function* within(schema, name = '') {
  yield [name, schema];
  for (const [key, inner] of Object.entries(schema.properties ?? {}))
    yield* within(inner, name ? `${name}.${key}` : key);
  for (const inner of [schema.items ?? [], schema.anyOf ?? []].flat()) yield* within(inner, `${name}[]`);
}

describe.each(discover(pluginModules).tools)('$name', (tool) => {
  const { description, inputSchema, outputSchema } = describeTool(tool);

  test('is declared in full', () => {
    const faults = [];
    const file = `plugins/${tool.plugin}/tools/${tool.name.replaceAll('_', '-')}.ts`;
    if (tool.file !== file) faults.push(`Name its file ${file}.`);
    if (!tool.examples.some((example) => 'shows' in example)) faults.push('Add an example that succeeds.');
    for (const [name, schema] of within(inputSchema)) {
      if (name && !name.endsWith('[]') && !schema.description && !schema.items?.description)
        faults.push(`Describe the argument ${name}.`);
    }
    for (const code of Object.keys(tool.errors ?? {})) {
      if (!tool.examples.some(({ fails }) => fails === code)) faults.push(`Add an example with fails: '${code}'.`);
    }
    expect(faults, tool.file).toEqual([]);
  });

  test('is taken whole by every client', () => {
    const faults = [];
    if (SERVER_NAME.length + tool.name.length > 57)
      faults.push("Shorten the name: clients cut it at about 64 characters, the server's included.");
    if (description.length > 1024)
      faults.push('Shorten the summary or notes: VS Code cuts a description at 1,024 characters.');
    if (JSON.stringify(inputSchema).length > 4000)
      faults.push('Shorten the arguments: Codex strips a schema of over 4,000 bytes.');
    for (const root of [inputSchema, outputSchema]) {
      if (root.type !== 'object' || root.anyOf || root.oneOf || root.allOf)
        faults.push('Make the top of each schema a plain object.');
      if (!ajv.validateSchema(root))
        faults.push(`VS Code refuses a schema that is not valid draft 7: ${ajv.errorsText()}.`);
      for (const [name, schema] of within(root)) {
        if (schema.type === 'array' && !schema.items)
          faults.push(`Give the items of ${name} a type: VS Code refuses a bare array.`);
      }
    }
    expect(faults, tool.file).toEqual([]);
  });
});
