import { chmod, rm } from 'node:fs/promises';
import { build as vite, type InlineConfig } from 'vite';
import { LICENSE_LIST, takeNotices, writeNotices } from './package/notices';
import { placeRipgrep } from './package/ripgrep';

/** Bundles both hosts, the stdio bridge and the web UI into `dist`. `--no-web` leaves the web UI as it is. */
export default async function build(args: readonly string[] = []): Promise<void> {
  const bundle = async (config: InlineConfig, outputFolder: string): ReturnType<typeof takeNotices> => {
    await vite({ ...config, logLevel: 'warn', build: { license: { fileName: LICENSE_LIST } } });
    return takeNotices(outputFolder);
  };
  await rm('dist/node', { recursive: true, force: true });
  const hosts = await bundle({ configFile: 'vite.config.ts' }, 'dist/node');
  const bridge = await bundle({ configFile: 'vite.config.ts', mode: 'bridge' }, 'dist/node');
  await chmod('dist/node/cli.cjs', 0o755);
  await placeRipgrep();
  if (args.includes('--no-web')) return;
  await writeNotices([...hosts, ...bridge, ...(await bundle({ configFile: 'src/web/vite.config.ts' }, 'dist/web'))]);
}
