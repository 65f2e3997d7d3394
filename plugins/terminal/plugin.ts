import { definePlugin } from '../../src/sdk';

export default definePlugin({
  name: 'terminal',
  summary: 'Run commands in the user’s shell, follow their output, answer their prompts and stop them.',
});
