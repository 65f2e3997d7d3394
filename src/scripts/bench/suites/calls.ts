import { readFile } from 'node:fs/promises';
import type { Suite } from '../suite';

/** After this many calls the compiler has done its work, and a `ping` takes half as long as at first. */
const WARM = 3000;

/** The smallest calls in a gateway that has been busy for a while, when they compare worst with a `ping`. */
export default {
  async prepare({ files }) {
    const source = (await readFile('node_modules/typescript/lib/lib.dom.d.ts', 'utf8')).slice(0, 2000);
    await files.write('small.ts', `// state 0;\n${source}`);
  },
  async run(bench) {
    const { gateway } = bench;
    const path = 'small.ts';
    await bench.compare('list_workspaces', { work: () => gateway.call('list_workspaces'), runs: WARM });
    await bench.compare('list_workspaces, REST', { work: () => gateway.rest('list_workspaces'), runs: 500 });
    await bench.compare('small read, after thousands of calls', {
      work: () => gateway.call('read_text_file', { path }),
      target: 1.6,
      runs: WARM,
    });
    await bench.compare('small edit, after thousands of calls', {
      work: (run) =>
        gateway.call('apply_text_edits', { path, edits: [{ oldText: `state ${run};`, newText: `state ${run + 1};` }] }),
      target: 3,
      runs: WARM,
    });
  },
} satisfies Suite;
