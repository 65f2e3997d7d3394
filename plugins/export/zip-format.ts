/** The ZIP records that are read or changed here: their fixed lengths, and where their fields lie. */
export const LOCAL_HEADER = { signature: 0x04034b50, length: 30, nameLength: 26, extraLength: 28 } as const;
export const CENTRAL_HEADER = { length: 46, nameLength: 28, extraLength: 30, offset: 42 } as const;
export const END_RECORD = {
  signature: 0x06054b50,
  length: 22,
  entriesOnDisk: 8,
  entries: 10,
  directorySize: 12,
  directoryOffset: 16,
  commentLength: 20,
} as const;

/** The high bits of a Unix mode, which a ZIP stores with the permissions. */
export const TYPE_BITS = { mask: 0o170000, file: 0o100000, directory: 0o040000, symlink: 0o120000 } as const;

/** A header with its name and extra fields. */
export function headerLengthOf(header: typeof LOCAL_HEADER | typeof CENTRAL_HEADER, bytes: Buffer, at: number): number {
  return header.length + bytes.readUInt16LE(at + header.nameLength) + bytes.readUInt16LE(at + header.extraLength);
}
