import { definePlugin } from '../../src/sdk';
import { coverRoutes } from './cover-routes';
import { downloadRoute } from './download-route';

export default definePlugin({
  name: 'export',
  summary: 'Pack files into an archive or a picture that hides one, and extract archives.',
  routes: [downloadRoute, ...coverRoutes],
});
