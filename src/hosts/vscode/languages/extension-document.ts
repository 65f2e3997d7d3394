import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { noProvider, type Position, type Problem, type Range } from '../../../ports/languages';
import { nameOf } from '../../../ports/resource';
import { until } from '../../../workspace/languages/waiting';
import { toResource } from '../uris';
import { fromDiagnostic } from './conversions';
import type { Feature, LanguageCatalogue } from './language-catalogue';
import { execute, ProviderDocument } from './provider-document';
import type { Reports } from './reports';

const START_MS = 10_000;
const STEADY_MS = 500;
const REPORT_MS = { known: 20_000, unknown: 5000, forFixes: 2000 };
const ONE_FILE: readonly Feature[] = ['symbols', 'formatting'];
const ACROSS_FILES: readonly Feature[] = ['references', 'rename', 'implementation', 'calls', 'workspace symbols'];

/** What is shared by the documents of a window. */
export interface WindowLanguages {
  readonly catalogue: LanguageCatalogue;
  readonly reports: Reports;
  /** For each language that has been asked about, the wait for its server to start. */
  readonly starts: Map<string, Promise<void>>;
}

/** A file whose language's extension gives no sign of being ready, so that rules of thumb must do. */
export class ExtensionDocument extends ProviderDocument {
  private readonly language = this.document.languageId;

  constructor(
    document: vscode.TextDocument,
    signal: AbortSignal,
    private readonly window: WindowLanguages,
  ) {
    super(document, signal);
  }

  async problems(): Promise<Problem[]> {
    const { catalogue } = this.window;
    this.refuseLoneScript('diagnostics');
    const found = await this.afterReport(REPORT_MS.unknown, (reported) => {
      const published = vscode.languages.getDiagnostics(this.uri).map(fromDiagnostic);
      return Promise.resolve(reported ? published : undefined);
    });
    if (!found) throw noProvider(`No extension reported on ${this.name}, so it may have problems.`);
    // A spelling checker's report on one file does not promise one on every other.
    if (catalogue.extensionsFor(this.language).length > 0) catalogue.saw(this.language, 'diagnostics');
    return found;
  }

  override async prepareRename(position: Position): Promise<Range | undefined> {
    // With no provider at all, the editor still offers the word that is there. A trial tells the two apart.
    if (!this.window.catalogue.offers(this.language, 'rename')) await this.rename(position, 'trial');
    return super.prepareRename(position);
  }

  protected async ask<T>(feature: Feature, question: () => Promise<T[]>): Promise<T[]> {
    const { catalogue } = this.window;
    this.refuseLoneScript(feature);
    await this.started();
    let answer = await question();
    if (ACROSS_FILES.includes(feature) && !catalogue.hasSeen(this.language, feature) && this.isServed) {
      // The server may still be indexing, so the first such answer counts once it has stopped growing.
      for (let before = ''; before !== JSON.stringify(answer); answer = await question()) {
        before = JSON.stringify(answer);
        await sleep(STEADY_MS, undefined, { signal: this.signal });
      }
    }
    if (answer.length === 0 && !catalogue.offers(this.language, feature)) {
      const doubt = this.isServed && !catalogue.isBuiltIn(this.language) ? ', or there is nothing to give here' : '';
      throw noProvider(`No extension provides ${feature} for ${this.name}${doubt}. Use the text tools instead.`);
    }
    // Workspace symbols come from every language's providers at once, so they prove nothing about this one.
    if (answer.length > 0 && (feature !== 'workspace symbols' || this.isServed)) catalogue.saw(this.language, feature);
    return answer;
  }

  protected withProblems<T>(_: Range | undefined, work: () => Promise<T>): Promise<T> {
    return this.afterReport(REPORT_MS.forFixes, work);
  }

  private get name(): string {
    return nameOf(toResource(this.uri));
  }

  private get isServed(): boolean {
    return this.window.catalogue.familyOf(this.language, toResource(this.uri)) !== undefined;
  }

  /** Off the disk, VS Code's TypeScript sees one file at a time, and answers as if there were no others. */
  private refuseLoneScript(feature: Feature): void {
    if (this.window.catalogue.familyOf(this.language, toResource(this.uri)) !== 'lone-script') return;
    if (!ONE_FILE.includes(feature)) throw noProvider(`TypeScript gives ${feature} only for folders on a disk.`);
  }

  private async afterReport<T>(ifUnknownMs: number, work: (reported: boolean) => Promise<T>): Promise<T> {
    const { catalogue, reports } = this.window;
    const known = catalogue.offers(this.language, 'diagnostics');
    if (!known && (catalogue.extensionsFor(this.language).length === 0 || catalogue.isBuiltIn(this.language))) {
      const published = vscode.languages.getDiagnostics(this.uri).length > 0;
      if (published) await reports.awaitLinters(this.uri, this.signal);
      return work(published);
    }
    await this.started();
    return reports.withTab(this.uri, this.signal, async (openedAt) =>
      work(await reports.awaitReport(this.uri, openedAt, known ? REPORT_MS.known : ifUnknownMs, this.signal)),
    );
  }

  /** A server has started once it gives an outline or a report. */
  private started(): Promise<void> {
    const { catalogue, reports, starts } = this.window;
    const start = async (): Promise<void> => {
      const extensions = catalogue.extensionsFor(this.language);
      await Promise.allSettled(extensions.map(async (extension) => extension.activate()));
      const isUp = async (): Promise<boolean> =>
        reports.hasReported(this.uri) || (await execute('vscode.executeDocumentSymbolProvider', this.uri)).length > 0;
      // VS Code's own extensions finish activating only when their server is up.
      if (extensions.length > 0 && !catalogue.isBuiltIn(this.language))
        await until(isUp, START_MS, new AbortController().signal, 100);
    };
    const started = starts.get(this.language) ?? start().catch(() => undefined);
    starts.set(this.language, started);
    return started;
  }
}
