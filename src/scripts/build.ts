import { existsSync } from 'node:fs';
import { chmod, rm } from 'node:fs/promises';
import { build as vite } from 'vite';

/** Bundles both hosts, the stdio bridge and the web UI into `dist`. `--no-web` leaves the web UI as it is. */
export default async function build(args: readonly string[] = []): Promise<void> {
  await rm('dist/node', { recursive: true, force: true });
  await vite({ configFile: 'vite.config.ts', logLevel: 'warn' });
  await vite({ configFile: 'vite.config.ts', logLevel: 'warn', mode: 'bridge' });
  await chmod('dist/node/cli.cjs', 0o755);
  if (!args.includes('--no-web') && existsSync('src/web/vite.config.ts')) {
    await vite({ configFile: 'src/web/vite.config.ts', logLevel: 'warn' });
  }
}
