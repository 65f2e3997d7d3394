import { afterAll, beforeAll } from 'vitest';
import { RealEditor } from '../../src/scripts/harness/editor';
import { Sandbox } from '../../src/scripts/harness/sandbox';

/**
 * One real window for the tests of a file or a `describe`, since opening one takes seconds.
 * The fields are filled in before the first test: `sandbox`, `files`, `editor`, `window` and `gateway`.
 * `prepare(sandbox)` may return what to open instead of the workspace folder.
 */
export function useWindow({ files = {}, prepare, ...options } = {}) {
  const shared = {};
  beforeAll(async () => {
    const sandbox = (shared.sandbox = await Sandbox.create());
    shared.files = sandbox.files;
    await sandbox.files.writeAll(files);
    const target = (await prepare?.(sandbox)) ?? sandbox.files.root;
    shared.editor = await RealEditor.start(options);
    sandbox.defer(() => shared.editor.stop());
    shared.window = await shared.editor.open(target);
    shared.gateway = await sandbox.connect(shared.editor.mcpUrl);
  });
  afterAll(() => shared.sandbox?.dispose());
  return shared;
}
