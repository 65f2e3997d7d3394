import { existsSync } from 'node:fs';
import nodePath from 'node:path';
import type Koa from 'koa';
import type { Kernel } from '../../kernel/kernel';
import { Host } from '../../ports/host';
import { apiRoutes } from '../api';
import { createApp, type State } from '../app';
import { webAdmission } from './admission';
import { pages } from './pages';
import { describeSession } from './session';

/** What the web port serves. */
export function webApp(
  kernel: Kernel,
  { token, base, language }: { token: string; base: string; language?: string },
): Koa<State> {
  const host = kernel.get(Host);
  const built = (name: string): string => nodePath.join(host.installFolder, 'dist', name);
  return (
    createApp(host)
      .use(webAdmission(token, base))
      .use(async (context, next) => {
        if (context.path !== '/api/session') return void (await next());
        context.body = await describeSession(kernel, existsSync(built('docs')), language);
      })
      .use(apiRoutes(kernel))
      // typedoc's pages pick their theme in an inline script.
      .use(pages('/docs/', built('docs'), { inlineScripts: true }))
      .use(pages('/', built('web')))
  );
}
