import { once } from 'node:events';
import { pluginModules } from '../../src/plugins';
import { definePlugin, defineRoute, defineTool, Ids, page, pageInput, Workspaces, z } from '../../src/sdk';

/** The real plugins, and tools that show where a call runs and what reaches it. `calls` records each `hold`. */
export function withProbe() {
  const calls = [];
  const common = { summary: 'Probes.', examples: [], output: z.object({ text: z.string() }), text: ({ text }) => text };
  const hold = defineTool({
    ...common,
    name: 'hold',
    effect: 'execute',
    input: { label: z.string().default('') },
    async run({ label }, _, { signal, progress }) {
      const { promise, release } = gate();
      calls.push({ label, signal, release });
      progress('one');
      progress('two');
      await Promise.race([promise, once(signal, 'abort')]);
      return { text: label };
    },
  });
  const mint = defineTool({
    ...common,
    name: 'mint',
    effect: 'read',
    input: { id: z.string().optional() },
    routeBy: 'id',
    uses: { ids: Ids },
    run: (_, { ids }) => ({ text: ids.next('thing') }),
  });
  const letters = defineTool({
    ...common,
    name: 'letters',
    effect: 'read',
    input: pageInput(10),
    uses: { workspaces: Workspaces },
    async run(range, { workspaces }, { access, budget }) {
      const [{ name }] = await workspaces.list(access);
      return pageOfLetters(name, range, budget);
    },
    merge: (results, budget, range) => pageOfLetters(results.map(({ text }) => text).join(''), range, budget),
  });
  const echo = defineRoute({
    methods: ['PUT'],
    path: '/probe/:id',
    summary: 'Counts the bytes sent.',
    effect: 'write',
    tool: 'mint',
    input: { id: z.string() },
    routeBy: 'id',
    uses: { ids: Ids },
    async run(_, { ids }, { request }) {
      let bytes = 0;
      for await (const chunk of request) bytes += chunk.length;
      return { json: { key: ids.windowKey, bytes } };
    },
  });
  const plugins = {
    ...pluginModules,
    'plugins/probe/plugin.ts': { default: definePlugin({ name: 'probe', summary: 'Probes.', routes: [echo] }) },
    'plugins/probe/tools/hold.ts': { default: hold },
    'plugins/probe/tools/letters.ts': { default: letters },
    'plugins/probe/tools/mint.ts': { default: mint },
  };
  return { plugins, calls };
}

function pageOfLetters(text, range, budget) {
  return { text: page([...text].sort(), range, budget, String).items.join('') };
}

function gate() {
  let release;
  const promise = new Promise((resolve) => (release = resolve));
  return { promise, release };
}
