import type { Context, Middleware } from 'koa';
import { GatewayError } from '../../ports/errors';
import { bearerOf, isSecret, newSecret } from '../access/token';
import type { State } from '../app';

const COOKIE = 'workspace-gateway';

/**
 * Lets in whoever has the token. A program sends it as a bearer. A browser brings it once in the URL, and gets a
 * cookie that holds only below `base`: cookies ignore ports, so any other local server would be sent a wider one.
 * Routes behind this see paths without `base`.
 */
export function webAdmission(token: string, base: string): Middleware<State> {
  const session = newSecret();
  return async (context, next) => {
    context.set('Referrer-Policy', 'no-referrer');
    const inBase = context.path.startsWith(`${base}/`);
    const path = inBase ? context.path.slice(base.length) : context.path;

    if (inBase && path === '/' && isSecret(context.query.token?.toString(), token)) {
      // With no Path, the browser scopes the cookie to the folder that it asked for, a proxy's prefix included.
      context.set('Set-Cookie', `${COOKIE}=${session}; HttpOnly; SameSite=Lax`);
      context.set('Cache-Control', 'no-store');
      context.status = 303;
      context.set('Location', context.query.open === 'reference' ? 'docs/' : './');
      return;
    }
    const hasCookie = inBase && isSecret(context.cookies.get(COOKIE), session);
    if (!hasCookie && !isSecret(bearerOf(context.get('Authorization')), token)) {
      throw new GatewayError(
        'DENIED',
        'This needs the token of the web UI, which is new at each start. Open its URL afresh.',
      );
    }
    if (isFromOtherOrigin(context, path)) {
      throw new GatewayError('DENIED', 'Another origin made this request. Open the web UI by its own URL.');
    }
    context.path = path;
    context.state.caller = { audience: 'person', trusted: true };
    await next();
  };
}

function isFromOtherOrigin(context: Context, path: string): boolean {
  // Following a link to the UI changes nothing and shows the linking page nothing. The editor opens it that way.
  const isLink = context.method === 'GET' && context.get('Sec-Fetch-Dest') === 'document';
  if (isLink && !path.startsWith('/api/')) return false;
  // The browser's own verdict holds behind a proxy too, where Host may have been rewritten.
  const site = context.get('Sec-Fetch-Site');
  if (site) return site !== 'same-origin' && site !== 'none';
  const origin = context.get('Origin');
  const hosts = [context.get('Host'), context.get('X-Forwarded-Host')];
  return origin !== '' && !(URL.canParse(origin) && hosts.includes(new URL(origin).host));
}
