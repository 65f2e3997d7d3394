import contentDisposition from 'content-disposition';
import type { Context } from 'koa';
import { lookup } from 'mime-types';
import parseRange from 'range-parser';
import type { Download } from '../kernel/define';

/** Types that a browser shows without running anything in them. Its PDF viewer refuses to work in a sandbox. */
const INERT = /^(image\/(?!svg)|audio\/|video\/|application\/pdf$)/;

/** Sends a user's file so that nothing in it can run as the gateway's origin. */
export async function sendDownload(context: Context, { file, name, mimeType, attachment }: Download): Promise<void> {
  const { size, mtimeMs } = file.stat;
  const type = mimeType ?? (lookup(name) || 'application/octet-stream');
  const fallback = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]/gu, '_');
  context.status = 200;
  context.etag = `${size.toString(36)}-${Math.round(mtimeMs * 1000).toString(36)}`;
  context.set({
    'Content-Type': type,
    'Content-Disposition': contentDisposition(name.replaceAll('\\', '_'), {
      type: attachment ? 'attachment' : 'inline',
      fallback: fallback.replace(/[\\/]/g, '_'),
    }),
    'Accept-Ranges': 'bytes',
    'Cache-Control': 'private, no-cache',
    'Cross-Origin-Resource-Policy': 'same-origin',
  });
  if (!INERT.test(type)) {
    context.set('Content-Security-Policy', "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'");
  }

  const range = requestedRange(context, size);
  if (context.fresh) context.status = 304;
  else if (range === 'unsatisfiable') {
    context.status = 416;
    context.set('Content-Range', `bytes */${size}`);
  } else {
    const { start, end } = range ?? { start: 0, end: size - 1 };
    if (range) {
      context.status = 206;
      context.set('Content-Range', `bytes ${start}-${end}/${size}`);
    }
    const streamed = context.method !== 'HEAD' && size > 0;
    context.body = streamed ? file.stream({ start, end }) : Buffer.alloc(0);
    context.length = end - start + 1;
    if (streamed) return;
  }
  await file.close();
}

function requestedRange(context: Context, size: number): { start: number; end: number } | 'unsatisfiable' | undefined {
  const ifRange = context.get('If-Range');
  if (!context.get('Range') || (ifRange && ifRange !== context.etag)) return undefined;
  const ranges = parseRange(size, context.get('Range'), { combine: true });
  if (ranges === -1) return 'unsatisfiable';
  return ranges !== -2 && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
}
