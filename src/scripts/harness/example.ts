import type { Example } from '../../kernel/define';
import type { GatewayClient } from './client';
import type { Folder } from './folder';

type Input = Example['input'];

/** Sets up an example's files and earlier calls, and gives its arguments with each `$name` filled in. */
export async function prepareExample(example: Example, files: Folder, gateway: GatewayClient): Promise<Input> {
  await files.writeAll(example.files ?? {});
  const earlier: Input = {};
  const fill = (input: Input): Input =>
    Object.fromEntries(
      Object.entries(input).map(([name, value]) => [
        name,
        typeof value === 'string' && value.startsWith('$') ? (earlier[value.slice(1)] ?? value) : value,
      ]),
    );
  for (const { tool, input } of example.before ?? []) Object.assign(earlier, await gateway.json(tool, fill(input)));
  return fill(example.input);
}
