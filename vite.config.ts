import { defineConfig } from 'vite';

// Both hosts in one build, so that the VSIX and the npm package carry the shared code once. The bridge is built by
// itself (`--mode bridge`), since it is copied out of the package and can share no chunk.
export default defineConfig(({ mode }) => ({
  ssr: { noExternal: true, external: ['vscode'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    emptyOutDir: false,
    sourcemap: mode !== 'bridge',
    minify: mode === 'bridge',
    rolldownOptions: {
      input:
        mode === 'bridge'
          ? { bridge: 'src/hosts/node/bridge.ts' }
          : { cli: 'src/hosts/node/cli.ts', extension: 'src/hosts/vscode/extension.ts' },
      external: ['vscode'],
      checks: { eval: false },
      output: {
        format: 'cjs',
        codeSplitting: mode !== 'bridge',
        banner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : ''),
        entryFileNames: '[name].cjs',
        chunkFileNames: 'chunks/[name]-[hash].cjs',
      },
    },
  },
}));
