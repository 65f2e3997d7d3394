import { definePlugin } from '../../src/sdk';

export default definePlugin({
  name: 'search',
  summary: 'Find files by name, and search and replace text across them.',
});
