import { chmod, mkdir, realpath } from 'node:fs/promises';
import envPaths from 'env-paths';

/** Creates the folder that all of a user's gateways share, private to the user, and gives its real path. */
export async function prepareStateFolder(chosen = process.env.WORKSPACE_GATEWAY_HOME): Promise<string> {
  const folder = chosen?.trim() ? chosen : envPaths('workspace-gateway', { suffix: '' }).data;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await chmod(folder, 0o700);
  return realpath(folder);
}
