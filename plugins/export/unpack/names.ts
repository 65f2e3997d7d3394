import { isUtf8 } from 'node:buffer';
import { GatewayError } from '../../../src/sdk';
import { unsupported, type NameDecoder } from './archive';

const EXAMPLES = 'such as gbk, shift_jis, big5, cp437 or cp866';
const MAX_NAME_LENGTH = 4096;

/** Names are too short to tell one code page from another, so the caller must say which it is. */
export async function nameDecoder(encoding: string | undefined): Promise<NameDecoder> {
  if (encoding === undefined) {
    return (bytes) => {
      const name = bytes.toString();
      if (isUtf8(bytes)) return name;
      throw new GatewayError(
        'INVALID_INPUT',
        `The name ${name} is not UTF-8. Pass encoding, the code page of the system that made the archive, ${EXAMPLES}.`,
      );
    };
  }
  const { default: iconv } = await import('iconv-lite');
  if (iconv.encodingExists(encoding)) return (bytes) => iconv.decode(bytes, encoding);
  throw new GatewayError('INVALID_INPUT', `${String(encoding)} is not a known encoding. Use one ${EXAMPLES}.`);
}

export function leadsOutside(what: string): GatewayError {
  return new GatewayError(
    'OUTSIDE_WORKSPACE',
    `${what} leads outside toPath. Nothing was extracted; repack without it.`,
  );
}

/** The names along a path in an archive, `..` included. Undefined if the path is absolute. */
export function stepsOf(path: string, platform = process.platform): string[] | undefined {
  const slashed = platform === 'win32' ? path.replaceAll('\\', '/') : path;
  if (/^(\/|[a-z]:\/)/i.test(slashed)) return undefined;
  if (path.length > MAX_NAME_LENGTH || (platform === 'win32' ? /[\0<>:"|?*]/ : /\0/).test(path)) {
    throw unsupported(`The archive holds the name ${path.slice(0, 200)}, which this system does not allow`);
  }
  return slashed.split('/').filter((step) => step !== '' && step !== '.');
}

/** An entry's path below the folder that it is extracted to; empty for that folder itself. */
export function pathOf(name: string, platform = process.platform): string {
  const steps = stepsOf(name, platform);
  if (!steps || steps.includes('..')) throw leadsOutside(`The entry ${name}`);
  return steps.join('/');
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}
