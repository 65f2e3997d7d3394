import { definePlugin } from '../../src/sdk';

export default definePlugin({
  name: 'lsp-semantic',
  summary: 'Definitions, references, problems, renames and fixes from language servers, with symbols found by name.',
});
