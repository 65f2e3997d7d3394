import { GatewayError, type Access, type FileSystem, type Operation, type Paths, type Splice } from '../../../src/sdk';
import type { FilePatch } from './file-patch';
import { splicesForHunks } from './hunks';

/** The operations for one file of a patch. None of them replaces a file that is in its way. */
export async function operationsFor(
  patch: FilePatch,
  access: Access,
  { paths, files }: { paths: Paths; files: FileSystem },
): Promise<Operation[]> {
  if (patch.kind === 'add') {
    const { content, mode } = patch;
    return [{ kind: 'write', path: await paths.locate(patch.path, access), content, mode, overwrite: false }];
  }
  const edit = async (name: string, check?: (text: string, splices: Splice[]) => Splice[]): Promise<Operation[]> => {
    if (patch.hunks.length === 0) return [];
    const path = await paths.locate(name, access);
    const splicesFor = async (text: string): Promise<Splice[]> => {
      const splices = await splicesForHunks(text, patch.hunks, path.relative);
      return check ? check(text, splices) : splices;
    };
    return [{ kind: 'edit', path, edit: splicesFor }];
  };
  const destination = patch.kind === 'copy' ? patch.copyTo : patch.kind === 'update' ? patch.moveTo : undefined;
  if (patch.kind === 'update' && destination === undefined) return edit(patch.path);

  const from = await paths.locate(patch.path, access, { follow: false });
  if ((await files.stat(from.entry))?.type === 'directory') {
    throw new GatewayError('INVALID_INPUT', `${from.relative} is a folder. Use delete_entry or move_entry for it.`);
  }
  if (destination === undefined) {
    const isWhole = (text: string, splices: Splice[]): Splice[] => {
      if (splices.reduce((sum, { start, end }) => sum + end - start, 0) === text.length) return [];
      throw new GatewayError<'NO_MATCH'>(
        'NO_MATCH',
        `${from.relative} holds more than the patch deletes. Read it, or use delete_entry.`,
      );
    };
    return [...(await edit(patch.path, isWhole)), { kind: 'delete', path: from }];
  }
  const to = await paths.locate(destination, access, { follow: false });
  if (patch.kind === 'copy') return [{ kind: 'copy', from, to, overwrite: false }, ...(await edit(destination))];
  if (to.entry === from.entry) return edit(patch.path);
  return [...(await edit(patch.path)), { kind: 'move', from, to, overwrite: false }];
}
