import nodePath from 'node:path';
import { notReady, type Problem, type Range, type TypeScriptServer } from '../../ports/languages';
import { nameOf, type Resource } from '../../ports/resource';

/** A range in tsserver's protocol, where both numbers count from 1. */
export interface Span {
  readonly start: { line: number; offset: number };
  readonly end: { line: number; offset: number };
}

interface ServerDiagnostic extends Span {
  readonly text: string;
  readonly code?: number;
  readonly category: string;
  readonly source?: string;
}

const SEVERITIES: Partial<Record<string, number>> = { error: 1, warning: 2, message: 3, suggestion: 4 };

export function rangeOfSpan({ start, end }: Span): Range {
  return {
    start: { line: start.line - 1, character: start.offset - 1 },
    end: { line: end.line - 1, character: end.offset - 1 },
  };
}

/** Asks tsserver to check an open file now, which needs no tab and no waiting for an event. */
export async function typeScriptProblems(server: TypeScriptServer, file: Resource, hints: boolean): Promise<Problem[]> {
  const checks = ['syntactic', 'semantic', ...(hints ? (['suggestion'] as const) : [])] as const;
  const answers = await Promise.all(checks.map((check) => server.request(`${check}DiagnosticsSync`, file)));
  if (answers.includes(undefined)) throw notReady(`TypeScript has no project loaded for ${nameOf(file)}.`);
  return (answers.flat() as ServerDiagnostic[]).map((found) => ({
    range: rangeOfSpan(found),
    severity: SEVERITIES[found.category] ?? 1,
    message: found.text,
    code: found.code,
    source: found.source ?? 'ts',
  }));
}

export async function isInProject(server: TypeScriptServer, file: Resource): Promise<boolean> {
  return (await server.request('syntacticDiagnosticsSync', file)) !== undefined;
}

/** Whether a change to this file can alter which files a project has, or how they resolve. */
export function shapesProjects(file: Resource): boolean {
  return /^([tj]sconfig.*\.json|package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lock)$/.test(nameOf(file));
}

/** Words of which an import of this file is likely to hold one. */
export function importWords(file: Resource): string[] {
  const [stem = ''] = nameOf(file).split(/(?<=.)\./);
  if (stem !== 'index') return [stem];
  const folder = nodePath.dirname(file);
  return [stem, nameOf(/^(src|lib)$/.test(nameOf(folder)) ? nodePath.dirname(folder) : folder), nameOf(folder)];
}
