import { discover } from '../../src/kernel/discovery';
import { pluginModules } from '../../src/plugins';
import { prepareExample } from '../../src/scripts/harness/example';
import { describe, test } from '../support/gateway';

describe.concurrent.each(discover(pluginModules).tools)('$name', (tool) => {
  for (const example of tool.examples) {
    if ('fails' in example) {
      test(`fails with ${example.fails}`, async ({ gateway, files, expect }) => {
        const text = await gateway.fail(tool.name, await prepareExample(example, files, gateway));
        expect(text).toMatch(new RegExp(`^${example.fails}: `));
      });
    } else {
      test(`shows ${JSON.stringify(example.shows)}`, async ({ gateway, files, expect }) => {
        expect(await gateway.call(tool.name, await prepareExample(example, files, gateway))).toContain(example.shows);
      });
    }
  }

  const example = tool.examples.find((candidate) => 'shows' in candidate);
  test('gives JSON that fits its output schema', async ({ gateway, files, expect }) => {
    const result = await gateway.json(tool.name, await prepareExample(example, files, gateway));
    expect(tool.output.parse(result)).toEqual(result);
  });
});
