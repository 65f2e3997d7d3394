import * as vscode from 'vscode';
import { notReady, type Problem, type Range } from '../../../ports/languages';
import { comparePositions, touches } from '../../../workspace/languages';
import { typeScriptProblems } from '../../../workspace/languages/typescript';
import { until } from '../../../workspace/languages/waiting';
import { toResource } from '../uris';
import { fromDiagnostic } from './conversions';
import type { EditorTypeScript } from './editor-typescript';
import type { Feature } from './language-catalogue';
import { ProviderDocument } from './provider-document';
import type { Reports } from './reports';

const PUBLISHING_MS = 15_000;
/** The user's settings can keep suggestions from being published at all. */
const SUGGESTIONS_MS = 2000;

/** A TypeScript or JavaScript file on the disk, whose server gives real signs of being ready. */
export class TypeScriptDocument extends ProviderDocument {
  constructor(
    document: vscode.TextDocument,
    signal: AbortSignal,
    private readonly server: EditorTypeScript,
    private readonly reports: Reports,
  ) {
    super(document, signal);
  }

  async problems(hints: boolean): Promise<Problem[]> {
    const own = await this.check(hints);
    const others = (): Problem[] => this.published().filter(({ source }) => !/^ts(-plugin)?$/.test(source ?? ''));
    if (others().length > 0) await this.reports.awaitLinters(this.uri, this.signal);
    return [...own, ...others().filter((other) => !own.some((problem) => isSame(problem, other)))];
  }

  protected async ask<T>(feature: Feature, question: () => Promise<T[]>): Promise<T[]> {
    await this.ready();
    const answer = await question();
    if (answer.length > 0 || feature === 'formatting') return answer;
    // The editor also gives nothing when the server dies under a question.
    await this.ready();
    return question();
  }

  protected async withProblems<T>(range: Range | undefined, work: () => Promise<T>): Promise<T> {
    const isHere = (found: Problem): boolean => !range || touches(found.range, range);
    const expected = (await this.check(true)).filter((found) => found.severity < 4 || isHere(found));
    if (!expected.some(isHere)) return work();
    const arePublished = (problems: Problem[]) => (): boolean => {
      const published = this.published();
      return problems.every((problem) => published.some((other) => isSame(problem, other)));
    };
    // The editor keeps only so many of a file's problems.
    const needed = expected.filter((found) => found.severity < 4 && isHere(found)).slice(0, 100);
    return this.reports.withTab(this.uri, this.signal, async () => {
      if (!(await until(arePublished(needed), PUBLISHING_MS, this.signal))) {
        throw notReady("The editor has not published this file's problems, from which its fixes come.");
      }
      await until(arePublished(expected.slice(0, 100)), SUGGESTIONS_MS, this.signal);
      return work();
    });
  }

  private async check(hints: boolean): Promise<Problem[]> {
    await this.ready();
    return typeScriptProblems(this.server, toResource(this.uri), hints);
  }

  private async ready(): Promise<void> {
    // The editor closes a document that has no tab whenever it likes.
    if (this.document.isClosed) await vscode.workspace.openTextDocument(this.uri);
    await this.server.ready(this.signal);
  }

  private published(): Problem[] {
    return vscode.languages.getDiagnostics(this.uri).map(fromDiagnostic);
  }
}

function isSame(a: Problem, b: Problem): boolean {
  return a.code === b.code && comparePositions(a.range.start, b.range.start) === 0;
}
