import { Changes, defineTool, Diagnostics, FileSystem, Paths, z, type Operation } from '../../../src/sdk';
import { applyEdits, editOptions, editOutput, renderEdits } from '../editing/edit-result';
import { parsePatch } from '../patching/parse-patch';
import { operationsFor } from '../patching/patch-operations';

const files = { 'app.py': 'def greet():\n    print("hi")\n' };
const update = (from: string): string =>
  `*** Begin Patch\n*** Update File: app.py\n@@ def greet():\n-    print("${from}")\n+    print("hello")\n*** Add File: NOTES.md\n+Says hello.\n*** End Patch`;

export default defineTool({
  name: 'apply_patch',
  summary: 'Add, change, move or delete several files with one patch, all or none.',
  details: [
    'Context may differ from the file in whitespace, quotes and dashes; the file keeps its own. A patch never replaces a file that it adds or moves to.',
    'In the `*** Begin Patch` format, a hunk is the first match after the hunk before it and after its `@@` lines, which can be stacked. A hunk that only adds goes after its `@@` line, or else at the end.',
    'In a unified diff, line numbers and the heading after `@@` only choose between equal matches; with neither, the first is taken. Line counts may be missing or wrong. Binary files, links and changes of mode are refused.',
  ].join('\n\n'),
  effect: 'write',
  core: true,
  input: { patch: z.string().describe('"*** Begin Patch" format, or unified diff'), ...editOptions },
  output: editOutput,
  errors: { NO_MATCH: 'Copy the context exactly.' },
  examples: [
    { files, input: { patch: update('hi') }, shows: 'Created NOTES.md' },
    {
      files,
      input: {
        patch: '--- a/app.py\n+++ b/app.py\n@@ -1,2 +1,2 @@\n-def greet():\n+def welcome():\n     print("hi")\n',
      },
      shows: '+def welcome():',
    },
    { files, input: { patch: update('hey') }, fails: 'NO_MATCH' },
  ],
  uses: { changes: Changes, diagnostics: Diagnostics, paths: Paths, files: FileSystem },
  async run({ patch, ...options }, services, call) {
    const parts = parsePatch(patch);
    const operations: Operation[] = [];
    // Git's copies are of the files as they were before the patch.
    for (const part of parts.toSorted((a, b) => Number(b.kind === 'copy') - Number(a.kind === 'copy'))) {
      operations.push(...(await operationsFor(part, call.access, services)));
    }
    return applyEdits(operations, options, services, call);
  },
  text: renderEdits,
});
