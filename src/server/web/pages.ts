import { readFile } from 'node:fs/promises';
import nodePath from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Middleware } from 'koa';
import { relativeWithin } from '../../ports/resource';
import type { State } from '../app';

const OWN_CONTENT = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  ...['img', 'media', 'frame', 'font'].map((kind) => `${kind}-src 'self' data: blob:`),
  "connect-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
].join('; ');

/** Serves one of the product's own built sites from `folder`, at `prefix`. */
export function pages(prefix: string, folder: string, { inlineScripts = false } = {}): Middleware<State> {
  const policy = inlineScripts ? `${OWN_CONTENT}; script-src 'self' 'unsafe-inline'` : OWN_CONTENT;
  return async (context, next) => {
    if (!['GET', 'HEAD'].includes(context.method) || !context.path.startsWith(prefix)) return void (await next());
    const name = context.path.slice(prefix.length) || 'index.html';
    const file = nodePath.join(folder, name);
    const content = relativeWithin(folder, file) && (await readFile(file).catch(() => undefined));
    if (!content) return void (await next());

    const compress = /\.(html|js|css|svg|json)$/.test(name) && context.acceptsEncodings('gzip') === 'gzip';
    context.type = nodePath.extname(name);
    context.set('Content-Security-Policy', policy);
    // The URL's base is new at each start, so nothing cached under it outlives an update.
    context.set('Cache-Control', name.endsWith('.html') ? 'no-cache' : 'private, max-age=86400');
    if (compress) context.set('Content-Encoding', 'gzip');
    context.body = compress ? await promisify(gzip)(content) : content;
  };
}
