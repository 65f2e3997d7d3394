import { test as base } from 'vitest';
import { Sandbox } from '../../src/scripts/harness/sandbox';

export { describe, expect } from 'vitest';

/**
 * Each test gets its own `sandbox`, the workspace's `files` in it, and `gateway`: a real MCP client of a headless
 * gateway on that workspace. For other settings or a second gateway, call `sandbox.start({…})`.
 */
export const test = base.extend({
  sandbox: async ({}, use) => {
    const sandbox = await Sandbox.create();
    await use(sandbox);
    await sandbox.dispose();
  },
  files: ({ sandbox }, use) => use(sandbox.files),
  gateway: async ({ sandbox }, use) => use(await sandbox.start()),
});
