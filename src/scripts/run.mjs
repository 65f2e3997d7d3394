// Runs a TypeScript script from this folder. Vite does it, since scripts load plugins with `import.meta.glob`.
import { fileURLToPath } from 'node:url';
import { createRunnableDevEnvironment, resolveConfig } from 'vite';

const [name, ...args] = process.argv.slice(2);
const root = fileURLToPath(new URL('../..', import.meta.url));
process.chdir(root);

// Vite would set NODE_ENV to "development", and the build that a script runs would follow it.
process.env.NODE_ENV ??= 'production';
const script = { consumer: 'server', dev: { moduleRunnerTransform: true }, resolve: { external: true } };
const config = await resolveConfig({ root, configFile: false, logLevel: 'error', environments: { script } }, 'serve');
const environment = createRunnableDevEnvironment('script', config, { runnerOptions: { hmr: false }, hot: false });
await environment.init();
try {
  await (await environment.runner.import(`./src/scripts/${name}.ts`)).default(args);
} catch (error) {
  // A plain Error is a script's own message to the user. Anything else needs its stack.
  console.error(error?.constructor === Error && !error.code && !error.cause ? error.message : error);
  process.exitCode = 1;
} finally {
  await environment.close();
}
