import {
  changeOutput,
  editDiagnostics,
  renderChange,
  renderEditDiagnostics,
  reportChange,
  withFooter,
  z,
  type Call,
  type Changes,
  type Diagnostics,
  type Operation,
} from '../../../src/sdk';

/** The part of a result's budget that is left for diagnostics. */
const DIAGNOSTICS_BYTES = 4096;

/** The arguments that the edit tools share. */
export const editOptions = {
  dryRun: z.boolean().default(false).describe('Only show the diff'),
  diagnostics: z.boolean().default(false).describe('Also report problems afterwards'),
};

export const editOutput = z.object({ ...changeOutput, diagnostics: editDiagnostics.optional() });
type EditResult = z.infer<typeof editOutput>;

export async function applyEdits(
  operations: readonly Operation[],
  options: { dryRun: boolean; diagnostics: boolean },
  services: { changes: Changes; diagnostics: Diagnostics },
  { signal, budget }: Pick<Call, 'signal' | 'budget'>,
): Promise<EditResult> {
  const change = await services.changes.apply(operations, { dryRun: options.dryRun, signal });
  if (options.dryRun || !options.diagnostics) return reportChange(change, budget);
  const report = reportChange(change, { ...budget, bytes: budget.bytes - DIAGNOSTICS_BYTES });
  return { ...report, diagnostics: await services.diagnostics.afterChange(change, signal) };
}

export function renderEdits(result: EditResult): string {
  const problems = result.diagnostics ? `\n${renderEditDiagnostics(result.diagnostics)}` : '';
  return withFooter(renderChange(result) + problems, { changeId: result.changeId });
}
