import { rename } from 'node:fs/promises';
import { watchTree } from '../../src/scripts/watch-tree';
import { expect, test } from '../support/gateway';

test('a file that is saved by a rename is reported every time', async ({ sandbox, files }) => {
  await files.write('tools/a.ts', '');
  const heard = new Set();
  sandbox.defer(watchTree(files.root, (path) => heard.add(path)));
  for (const text of ['one', 'two', 'three']) {
    await sandbox.folder.write('draft', text);
    heard.clear();
    await rename(sandbox.folder.path('draft'), files.path('tools/a.ts'));
    await expect.poll(() => heard).toContain(files.path('tools/a.ts'));
  }
});
