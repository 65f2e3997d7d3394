export const TAR_BLOCK = 512;

/** The zeros that fill up the last block of an entry's content. */
export function paddingAfter(size: number): number {
  return (TAR_BLOCK - (size % TAR_BLOCK)) % TAR_BLOCK;
}
