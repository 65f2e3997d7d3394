import { z } from 'zod/v3';
import type { Change } from './operation';

/** The result fields of a tool that edits files. Spread them into its `output`. */
export const changeOutput = {
  changeId: z.string().describe('What undo_change takes; empty after a dry run'),
  files: z.array(
    z.object({
      path: z.string(),
      action: z.enum(['created', 'modified', 'deleted', 'moved']),
      fromPath: z.string().optional().describe('Where a moved file was'),
      diff: z.string().optional().describe('A short diff; left out once the result is full'),
      version: z.string().optional().describe('The version of the new text'),
      unsaved: z.boolean().describe('The file had unsaved text, so it was changed in the editor and left unsaved'),
    }),
  ),
  totalFiles: z.number().describe('How many files changed, listed or not'),
};

export type ChangeReport = z.infer<z.ZodObject<typeof changeOutput>>;
type ReportedFile = ChangeReport['files'][number];

/** The files of a change: as many names as fit in the budget, then as many of their diffs. */
export function reportChange({ id, files }: Change, budget: { format: 'text' | 'json'; bytes: number }): ChangeReport {
  const sizeOf = (file: ReportedFile): number =>
    Buffer.byteLength(budget.format === 'text' ? heading(file, true) : JSON.stringify(file)) + 1;
  let room = budget.bytes;
  const listed: ReportedFile[] = [];
  for (const { path, action, from, version, unsaved } of files) {
    const file = { path: path.relative, action, fromPath: from?.relative, version, unsaved };
    if (sizeOf(file) > room) break;
    room -= sizeOf(file);
    listed.push(file);
  }
  for (const [index, file] of listed.entries()) {
    const diff = files[index]?.diff;
    if (!diff) continue;
    room -= Buffer.byteLength(budget.format === 'text' ? diff : JSON.stringify({ diff })) + 1;
    if (room < 0) break;
    file.diff = diff;
  }
  return { changeId: id, files: listed, totalFiles: files.length };
}

/** The text of a report, less its closing line: `withFooter(renderChange(result), { changeId })`. */
export function renderChange({ changeId, files, totalFiles }: ChangeReport): string {
  const dryRun = changeId === '';
  const lines = files.flatMap((file) => [heading(file, dryRun), ...(file.diff ? [file.diff] : [])]);
  if (totalFiles > files.length) lines.push(`… and ${totalFiles - files.length} more files`);
  if (totalFiles === 0) lines.push('No file changed.');
  else if (dryRun) lines.push('Dry run: nothing was changed.');
  return lines.join('\n');
}

const VERBS = {
  created: ['Created', 'Would create'],
  modified: ['Modified', 'Would modify'],
  deleted: ['Deleted', 'Would delete'],
  moved: ['Moved', 'Would move'],
} as const;

function heading({ path, action, fromPath, unsaved }: ReportedFile, dryRun: boolean): string {
  const names = fromPath === undefined ? path : `${fromPath} to ${path}`;
  return `${VERBS[action][dryRun ? 1 : 0]} ${names}${unsaved ? ' (in the editor; it has unsaved text, and stays unsaved)' : ''}`;
}
