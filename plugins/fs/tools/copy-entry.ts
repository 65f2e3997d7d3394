import { Changes, defineTool, withFooter } from '../../../src/sdk';
import { transfer, transferInput, transferOutput } from '../transfer';

export default defineTool({
  name: 'copy_entry',
  summary: 'Copy a file or folder, also between workspaces.',
  details:
    '`toPath` is the new path itself, not the folder to put it in. With `overwrite`, what is there is replaced, not merged. Links stay links. For an agent, one that takes over 45 s is taken back, with `TIMEOUT`.',
  effect: 'write',
  input: transferInput,
  output: transferOutput,
  errors: { EXISTS: 'Choose another toPath, or pass overwrite.' },
  examples: [
    { files: { 'a.txt': 'A' }, input: { fromPath: 'a.txt', toPath: 'old/a.txt' }, shows: 'Copied to old/a.txt' },
    { files: { 'a.txt': 'A', 'b.txt': 'B' }, input: { fromPath: 'a.txt', toPath: 'b.txt' }, fails: 'EXISTS' },
  ],
  uses: { changes: Changes },
  run: (input, { changes }, call) => transfer('copy', input, changes, call),
  text: ({ path, changeId }) => withFooter(`Copied to ${path}`, { changeId }),
});
