import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import tseslint from 'typescript-eslint';

/** Each layer may import only those before it. */
const LAYERS = ['ports', 'workspace', 'kernel', 'server', 'hosts', 'scripts'];
const PLUGINS = readdirSync(`${import.meta.dirname}/plugins`);

const zones = [
  ...LAYERS.slice(0, -1).map((layer, index) => ({
    target: `./src/${layer}`,
    from: [...LAYERS.slice(index + 1), 'web', 'sdk.ts'].map((later) => `./src/${later}`),
    message: `Imports point one way: ${LAYERS.toReversed().join(' → ')}.`,
  })),
  { target: './src/hosts/node', from: './src/hosts/vscode' },
  { target: LAYERS.map((layer) => `./src/${layer}`), from: './plugins', message: 'Only src/plugins.ts loads plugins.' },
  { target: './plugins', from: './src', except: ['./sdk.ts'], message: 'A plugin imports only src/sdk.' },
  ...PLUGINS.map((name) => ({
    target: `./plugins/${name}`,
    from: './plugins',
    except: [`./${name}`],
    message: 'No plugin imports another.',
  })),
];

const noVscode = { name: 'vscode', allowTypeImports: true, message: 'Only src/hosts/vscode imports vscode.' };
const restrict = (options) => ({ '@typescript-eslint/no-restricted-imports': ['error', options] });

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['test/**', '*.config.ts'],
    extends: [tseslint.configs.recommended],
    languageOptions: { globals: globals.browser },
    // Vitest reads a fixture's dependencies from its destructured parameter, even an empty one.
    rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] },
  },
  {
    files: ['{src,plugins}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    plugins: { 'import-x': importX },
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx', '.js', '.json'] })],
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowBoolean: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-meaningless-void-operator': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      ...restrict({ paths: [noVscode] }),
    },
  },
  { files: ['src/hosts/vscode/**'], rules: { '@typescript-eslint/no-restricted-imports': 'off' } },
  {
    files: ['plugins/**/*.ts'],
    rules: restrict({
      paths: [noVscode],
      patterns: [
        { regex: '^(node:)?fs(/promises)?$', message: 'A plugin reaches files through the services of src/sdk.' },
        { regex: '^zod(/.*)?$', message: 'Import z from src/sdk.' },
      ],
    }),
  },
  {
    files: ['src/web/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      ...restrict({
        paths: [noVscode],
        patterns: [
          {
            regex: `^(\\.\\./)+(${LAYERS.join('|')}|plugins|sdk)(/|$)`,
            allowTypeImports: true,
            message: 'The web UI imports only types from the rest.',
          },
        ],
      }),
    },
  },
);
