// Runs a TypeScript script from this folder. Vite does it, since scripts load plugins with `import.meta.glob`.
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

const [name, ...args] = process.argv.slice(2);
const root = fileURLToPath(new URL('../..', import.meta.url));
process.chdir(root);
const { module } = await runnerImport(`./src/scripts/${name}.ts`, { root, logLevel: 'error' });
await module.default(args);
