import { z } from 'zod/v3';
import { locationOutput, shorten, underPath } from '../languages';

export const SEVERITIES = ['error', 'warning', 'information', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

const problemOutput = locationOutput.extend({
  severity: z.enum(SEVERITIES),
  message: z.string(),
  source: z.string().optional().describe('What found it, such as `ts`'),
  code: z.string().optional(),
});
export type ShownProblem = z.infer<typeof problemOutput>;

/** The problems of some files. It is also the `diagnostics` of an edit tool's result. */
export const editDiagnostics = z.object({
  items: z.array(problemOutput),
  totalItems: z.number(),
  filesAnalysed: z.number(),
  notAnalysed: z
    .array(z.object({ reason: z.string(), count: z.number(), paths: z.array(z.string()).describe('The first few') }))
    .describe('The files that nothing analysed, which may have problems'),
});
export type EditDiagnostics = z.infer<typeof editDiagnostics>;

export function renderProblem(problem: ShownProblem, previous: ShownProblem | undefined): string {
  const { line, character, severity, source = '', code = '', message } = problem;
  const origin = `${source}${/^\d*$/.test(code) || !source ? '' : ' '}${code}`;
  const text = shorten(message.replace(/\s*\n\s*/g, ' '), 600);
  return underPath(problem, previous, `${line}:${character} ${severity}${origin && ` ${origin}`}: ${text}`);
}

export function renderProblems({ items, totalItems, filesAnalysed, notAnalysed }: EditDiagnostics): string {
  const clean = `No problems in ${filesAnalysed} file${filesAnalysed === 1 ? '' : 's'}.`;
  return [
    ...items.map((item, index) => renderProblem(item, items[index - 1])),
    ...(totalItems === 0 && filesAnalysed > 0 ? [clean] : []),
    ...notAnalysed.map(({ reason, count, paths }) => {
      const more = count > paths.length ? ` and ${count - paths.length} more` : '';
      return `Not analysed (${reason}): ${paths.join(', ')}${more}`;
    }),
    ...(filesAnalysed === 0 && notAnalysed.length === 0 ? ['No files to analyse.'] : []),
  ].join('\n');
}

/** Under 4 KiB, for what `Diagnostics.afterChange` gives. */
export function renderEditDiagnostics(diagnostics: EditDiagnostics): string {
  const more = diagnostics.totalItems - diagnostics.items.length;
  return `${renderProblems(diagnostics)}${more > 0 ? `\n${more} more: call get_diagnostics.` : ''}`;
}
