import { definePlugin } from '../../src/sdk';
import { fileRoute } from './file-route';
import { uploadRoutes } from './uploads/routes';

export default definePlugin({
  name: 'fs',
  summary: 'List, read, write, edit, move and delete files. Every change can be undone.',
  routes: [fileRoute, ...uploadRoutes],
});
