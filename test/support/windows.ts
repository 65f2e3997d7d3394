import { Folder } from '../../src/scripts/harness/folder';
import { freePort } from '../../src/scripts/harness/programs';
import { McpEndpoint } from '../../src/server/mcp-endpoint';
import { test as base } from './gateway';
import { withProbe } from './probe';

/** A folder in the sandbox whose `who.txt` holds its name. */
export async function namedFolder(sandbox, name) {
  const files = new Folder(sandbox.folder.path(name));
  await files.write('who.txt', name);
  return files;
}

/** `open(name, settings)` starts a gateway on the folder of that name. All of a test's share `port`. */
export const test = base.extend({
  port: async ({}, use) => use(await freePort()),
  open: ({ sandbox, port }, use) =>
    use(async (name, settings = {}) => {
      const files = await namedFolder(sandbox, name);
      const { plugins, calls } = withProbe();
      const started = await sandbox.startKernel({ folders: [files.root], plugins, settings: { port, ...settings } });
      return { ...started, files, calls, endpoint: started.kernel.get(McpEndpoint) };
    }),
});
