import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  // The page is served below a random path, and below a further prefix when its port is forwarded.
  base: './',
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    reportCompressedSize: false,
    // The first versions with light-dark(), which both themes rest on.
    target: ['chrome123', 'firefox120', 'safari17.5'],
    chunkSizeWarningLimit: 600,
    rolldownOptions: {
      // React libraries mark themselves "use client", which means nothing without a server renderer.
      checks: { moduleLevelDirective: false },
      output: {
        codeSplitting: {
          groups: [
            // One request for the first load, which counts over a forwarded port.
            { name: 'app', tags: ['$initial'] },
            // The editor's hundred small syntaxes would otherwise be a file each.
            { name: 'syntaxes', test: /legacy-modes/, maxSize: 150_000, includeDependenciesRecursively: false },
          ],
        },
      },
    },
  },
});
