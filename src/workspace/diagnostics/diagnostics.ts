import { z } from 'zod/v3';
import { service } from '../../ports/token';
import type { Change } from '../changes';

/** The `diagnostics` of an edit tool's result. */
export const editDiagnostics = z.object({ summary: z.string() });
export type EditDiagnostics = z.infer<typeof editDiagnostics>;

export function renderEditDiagnostics(diagnostics: EditDiagnostics): string {
  return diagnostics.summary;
}

/** The problems that language servers find in files. */
@service()
export class Diagnostics {
  /** The problems of the files that a change touched. It never fails, since the change has been made. */
  afterChange(change: Change, signal: AbortSignal): Promise<EditDiagnostics> {
    return Promise.resolve({ summary: signal.aborted ? '' : `Nothing analysed ${change.files.length} files.` });
  }
}
