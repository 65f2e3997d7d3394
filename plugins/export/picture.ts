import { GatewayError } from '../../src/sdk';

/** 7-Zip looks for an archive only in a file's first 8 MiB. */
export const MAX_COVER_BYTES = 8_000_000;
export const PNG_SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');

export interface Picture {
  readonly bytes: Buffer;
  readonly mimeType: 'image/png' | 'image/jpeg';
  readonly extension: 'png' | 'jpg';
}

export function coverTooLarge(source: string): GatewayError {
  return new GatewayError('TOO_LARGE', `${source} is over the limit of 8 MB for a cover. Use a smaller picture.`);
}

/** Checks that the bytes are a whole PNG or JPEG. What follows it is dropped: that may be an earlier export's files. */
export function pictureOf(bytes: Buffer, source: string): Picture {
  if (bytes.length > MAX_COVER_BYTES) throw coverTooLarge(source);
  const png = endOfPng(bytes);
  if (png) return { bytes: bytes.subarray(0, png), mimeType: 'image/png', extension: 'png' };
  const jpeg = endOfJpeg(bytes);
  if (jpeg) return { bytes: bytes.subarray(0, jpeg), mimeType: 'image/jpeg', extension: 'jpg' };
  throw new GatewayError('INVALID_INPUT', `${source} is not a whole PNG or JPEG picture. Use one of those as cover.`);
}

export function pictureOfDataUrl(url: string): Picture {
  const prefix = /^data:[^,]{0,200};base64,/i.exec(url)?.[0];
  if (!prefix) {
    throw new GatewayError('INVALID_INPUT', 'imageDataUrl must start like "data:image/png;base64,". Or use coverPath.');
  }
  if (url.length > MAX_COVER_BYTES * 1.5) throw coverTooLarge('imageDataUrl');
  return pictureOf(Buffer.from(url.slice(prefix.length), 'base64'), 'imageDataUrl');
}

const [IDAT, IEND] = ['IDAT', 'IEND'].map((type) => Buffer.from(type).readUInt32BE());

function endOfPng(bytes: Buffer): number | undefined {
  if (!bytes.subarray(0, 8).equals(PNG_SIGNATURE) || bytes.toString('latin1', 12, 16) !== 'IHDR') return undefined;
  let hasPixels = false;
  // A chunk is its length, its type, its data and a checksum.
  for (let at = 8; at + 12 <= bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    const type = bytes.readUInt32BE(at + 4);
    hasPixels ||= type === IDAT;
    if (type === IEND) return hasPixels ? at + 12 : undefined;
  }
  return undefined;
}

const JPEG = { start: 0xd8, end: 0xd9, scan: 0xda, firstRestart: 0xd0 } as const;

function endOfJpeg(bytes: Buffer): number | undefined {
  if (bytes[0] !== 0xff || bytes[1] !== JPEG.start) return undefined;
  let hasPixels = false;
  for (let at = 2; at + 1 < bytes.length; at++) {
    if (bytes[at] !== 0xff) continue;
    const marker = bytes[at + 1] ?? 0;
    if (marker === JPEG.end) return hasPixels ? at + 2 : undefined;
    const standsAlone = marker <= 1 || marker === 0xff || (marker >= JPEG.firstRestart && marker <= JPEG.start);
    if (standsAlone || at + 4 > bytes.length) continue;
    hasPixels ||= marker === JPEG.scan;
    // Segments are stepped over, since one can hold a thumbnail with an end marker of its own.
    at += 1 + bytes.readUInt16BE(at + 2);
  }
  return undefined;
}
