import type { Suite } from '../suite';

/** What a call costs before any tool does its work. */
export default {
  async run(bench) {
    const { gateway } = bench;
    await bench.compare('list_workspaces', { work: () => gateway.call('list_workspaces'), runs: 500 });
    await bench.compare('list_workspaces, REST', { work: () => gateway.rest('list_workspaces'), runs: 500 });
  },
} satisfies Suite;
