import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import nodePath from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../ports/errors';
import build from './build';
import { CLI } from './harness/serve';
import { watchTree } from './watch-tree';

/** An editor's save, or a checkout, is a burst of changes. */
const SETTLE_MS = 100;

/** Runs `serve` with these arguments, and builds and starts it again whenever the source changes. */
export default async function dev(args: readonly string[]): Promise<never> {
  let webChanged = true;
  let wake = (): void => undefined;
  const onChange = (path: string): void => {
    webChanged ||= path.startsWith(nodePath.join('src', 'web'));
    wake();
  };
  let server: ChildProcess | undefined;
  // Ctrl+C reaches the server too, but a signal from a task runner only this process.
  process.once('SIGTERM', () => {
    server?.kill();
    process.exit();
  });
  for (;;) {
    const watchers = ['src', 'plugins'].map((folder) => watchTree(folder, onChange));
    const changed = new Promise<void>((resolve) => (wake = resolve));
    const buildArgs = webChanged ? [] : ['--no-web'];
    webChanged = false;
    server = await build(buildArgs).then(
      () => spawn(process.execPath, ['--enable-source-maps', CLI, 'serve', ...args], { stdio: 'inherit' }),
      (error: unknown) => void console.error(messageOf(error)),
    );
    const exited = server && once(server, 'exit');
    await changed;
    server?.kill();
    await Promise.all([exited, sleep(SETTLE_MS)]);
    for (const stop of watchers) stop();
    console.error('Rebuilding…');
  }
}
