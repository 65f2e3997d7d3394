import { codeOf, GatewayError, messageOf, type SharedCode } from '../../ports/errors';

const NO_PERMISSION = [
  'DENIED',
  'cannot be accessed: the system denies permission. Ask the user to grant it.',
] as const;
const FULL = ['NO_SPACE', 'cannot be written: the disk is full. Free some space and try again.'] as const;
const TAKEN = ['EXISTS', 'already exists. Choose another path.'] as const;

const MEANINGS: Readonly<Record<string, readonly [SharedCode, string]>> = {
  ENOENT: ['NOT_FOUND', 'does not exist. Check the path.'],
  ENOTDIR: ['INVALID_INPUT', 'is, or lies below, a file where a folder is needed. Check the path.'],
  EISDIR: ['INVALID_INPUT', 'is a folder, not a file. Name a file in it.'],
  ENXIO: ['UNSUPPORTED', 'is a pipe, socket or device, not a regular file. Name another file.'],
  ELOOP: ['INVALID_INPUT', 'leads into a loop of symbolic links. Repair or delete the link.'],
  ENAMETOOLONG: ['INVALID_INPUT', 'is too long a name for this file system. Use a shorter one.'],
  EROFS: ['DENIED', 'is on a read-only file system. Write elsewhere.'],
  EBUSY: ['CONFLICT', 'is in use by another program. Close it there and try again.'],
  EXDEV: ['UNSUPPORTED', 'is on another volume.'],
  EEXIST: TAKEN,
  ENOTEMPTY: TAKEN,
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  ENOSPC: FULL,
  EDQUOT: FULL,
};

/** What a system error code means to the user. The system's error stays as the `cause`. */
export function diskError(systemCode: string | undefined, resource: string, cause?: unknown): GatewayError {
  const [code, meaning] = MEANINGS[systemCode ?? ''] ?? ['INTERNAL', `could not be accessed: ${messageOf(cause)}.`];
  return new GatewayError(code, `${resource} ${meaning}`, { cause });
}

/** Runs disk work, and turns its failure into a coded error that names the resource. */
export async function onDisk<T>(resource: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof GatewayError || codeOf(error) === 'ABORT_ERR') throw error;
    throw diskError(codeOf(error), resource, error);
  }
}
