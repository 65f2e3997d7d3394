import nodePath from 'node:path';
import { startProgram, type Running } from './programs';

/** The built command line program. */
export const CLI = nodePath.resolve('dist/node/cli.cjs');

export interface Served extends Running {
  readonly mcpUrl: string;
  readonly webUrl: string;
}

/** Runs `workspace-gateway serve` from the build, on a free port unless the arguments name one. */
export async function serve(
  stateFolder: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv = {},
): Promise<Served> {
  const running = startProgram(process.execPath, [CLI, 'serve', '--port', '0', ...args], {
    env: { ...process.env, WORKSPACE_GATEWAY_HOME: stateFolder, ...env },
  });
  const [, mcpUrl = '', webUrl = ''] = await running.printed(/^(http\S+)\n(http\S+)\n/);
  return { ...running, mcpUrl, webUrl };
}
