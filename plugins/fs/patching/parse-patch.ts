import { GatewayError } from '../../../src/sdk';
import { BEGIN, parseBeginPatch } from './begin-patch';
import { PatchLines, type FilePatch } from './file-patch';
import { parseUnifiedDiff, startsFile } from './unified-diff';

/** Parses a patch in whichever format starts first: a patch to a document can quote the other one. */
export function parsePatch(patch: string): FilePatch[] {
  const lines = new PatchLines(patch.replace(/^\ufeff/, ''));
  let files: FilePatch[] = [];
  for (let line = lines.peek(); line !== undefined; line = lines.peek()) {
    if (line.trim() === BEGIN) files = parseBeginPatch(lines);
    else if (line.startsWith('diff --git ') || startsFile(lines)) files = parseUnifiedDiff(lines);
    else lines.take();
  }
  if (files.length > 0 && files.every(({ path }) => path !== '')) return files;
  throw new GatewayError(
    'INVALID_INPUT',
    `The patch names no file. Send "${BEGIN}", "*** Update File: path", hunks and "*** End Patch"; or a unified diff with "---" and "+++" lines.`,
  );
}
