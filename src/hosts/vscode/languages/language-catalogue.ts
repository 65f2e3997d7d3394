import * as vscode from 'vscode';
import { TYPESCRIPT } from '../../../ports/languages';
import { isOnDisk, nameOf, type Resource } from '../../../ports/resource';

export type Feature =
  | 'symbols'
  | 'definition'
  | 'type'
  | 'implementation'
  | 'references'
  | 'hover'
  | 'calls'
  | 'rename'
  | 'code actions'
  | 'formatting'
  | 'diagnostics'
  | 'workspace symbols';

interface Manifest {
  readonly main?: string;
  readonly browser?: string;
  readonly activationEvents?: string[];
  readonly contributes?: { languages?: { id?: string; extensions?: string[]; filenames?: string[] }[] };
}

export const TYPESCRIPT_EXTENSION = 'vscode.typescript-language-features';
const TYPESCRIPT_IDS = ['typescript', 'typescriptreact', 'javascript', 'javascriptreact'];

const JSON_FEATURES: Feature[] = ['symbols', 'hover', 'formatting', 'diagnostics', 'code actions'];
const CSS_FEATURES: Feature[] = [...JSON_FEATURES, 'definition', 'references', 'rename'];
/** The API does not tell a missing provider from an empty answer. For VS Code's own languages it is known. */
const BUILT_IN: Partial<Record<string, { extension: string; features: Feature[] }>> = {
  json: { extension: 'json', features: JSON_FEATURES },
  jsonc: { extension: 'json', features: JSON_FEATURES },
  css: { extension: 'css', features: CSS_FEATURES },
  scss: { extension: 'css', features: CSS_FEATURES },
  less: { extension: 'css', features: CSS_FEATURES },
  html: { extension: 'html', features: ['symbols', 'hover', 'formatting', 'diagnostics', 'rename'] },
  markdown: { extension: 'markdown', features: ['symbols', 'definition', 'references', 'rename', 'workspace symbols'] },
};

/** What the installed extensions declare about languages, and what their providers have been seen to do. */
export class LanguageCatalogue {
  private readonly byEnding = new Map<string, string>();
  private readonly serving = new Map<string, vscode.Extension<unknown>[]>();
  private readonly seen = new Map<string, Set<Feature>>();
  private hasTsserver = false;

  /** Reads the manifests again. */
  refresh(): void {
    this.byEnding.clear();
    this.serving.clear();
    for (const extension of vscode.extensions.all) {
      const { main, browser, activationEvents = [], contributes } = extension.packageJSON as Manifest;
      const declared = Array.isArray(contributes?.languages) ? contributes.languages : [];
      for (const { id = '', extensions = [], filenames = [] } of declared) {
        for (const ending of [...extensions, ...filenames]) this.byEnding.set(ending.toLowerCase(), id);
      }
      if (!main && !browser) continue;
      const ids = activationEvents.flatMap((event) => /^onLanguage:(.+)/.exec(event)?.[1] ?? []);
      // VS Code's own extensions declare languages only to colour them.
      if (!/^(ms-)?vscode\./.test(extension.id)) ids.push(...declared.flatMap(({ id }) => id ?? []));
      else if (!extension.id.endsWith('-language-features')) continue;
      for (const id of new Set(ids)) this.serving.set(id, [...(this.serving.get(id) ?? []), extension]);
    }
    const settings = vscode.workspace.getConfiguration();
    const native = ['typescript', 'js/ts'].some((section) => settings.get(`${section}.experimental.useTsgo`) === true);
    this.hasTsserver = !native && vscode.extensions.getExtension(TYPESCRIPT_EXTENSION) !== undefined;
  }

  languageOf(resource: Resource): string | undefined {
    const name = nameOf(resource).toLowerCase();
    for (let from = 0; from >= 0; from = name.indexOf('.', from + 1)) {
      const id = this.byEnding.get(name.slice(from));
      if (id !== undefined) return id;
    }
    return undefined;
  }

  familyOf(languageId: string, resource: Resource): string | undefined {
    if (this.hasTsserver && TYPESCRIPT_IDS.includes(languageId)) return isOnDisk(resource) ? TYPESCRIPT : 'lone-script';
    if (languageId === 'plaintext') return undefined;
    return this.serving.has(languageId) || this.seen.has(languageId) ? `language:${languageId}` : undefined;
  }

  extensionsFor(languageId: string): readonly vscode.Extension<unknown>[] {
    return this.serving.get(languageId) ?? [];
  }

  /** Whether only VS Code's own extensions serve the language, so that `offers` is the whole truth. */
  isBuiltIn(languageId: string): boolean {
    return languageId in BUILT_IN && this.extensionsFor(languageId).every(({ id }) => id.startsWith('vscode.'));
  }

  /** Whether there is known to be a provider, so that an empty answer means that there is nothing. */
  offers(languageId: string, feature: Feature): boolean {
    const builtIn = BUILT_IN[languageId];
    const enabled = builtIn && vscode.extensions.getExtension(`vscode.${builtIn.extension}-language-features`);
    return this.hasSeen(languageId, feature) || (enabled !== undefined && builtIn?.features.includes(feature) === true);
  }

  hasSeen(languageId: string, feature: Feature): boolean {
    return this.seen.get(languageId)?.has(feature) ?? false;
  }

  saw(languageId: string, feature: Feature): void {
    this.seen.set(languageId, (this.seen.get(languageId) ?? new Set<Feature>()).add(feature));
  }
}
