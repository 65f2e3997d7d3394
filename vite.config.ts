import { defineConfig } from 'vite';

// Both hosts in one build, so that the VSIX and the npm package carry the shared code once.
export default defineConfig({
  ssr: { noExternal: true, external: ['vscode'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    emptyOutDir: false,
    sourcemap: true,
    rolldownOptions: {
      input: { cli: 'src/hosts/node/cli.ts', extension: 'src/hosts/vscode/extension.ts' },
      external: ['vscode'],
      checks: { eval: false },
      output: {
        format: 'cjs',
        banner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : ''),
        entryFileNames: '[name].cjs',
        chunkFileNames: 'chunks/[name]-[hash].cjs',
      },
    },
  },
});
