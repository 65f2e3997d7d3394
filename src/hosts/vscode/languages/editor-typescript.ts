import { mkdir, writeFile } from 'node:fs/promises';
import nodePath from 'node:path';
import * as vscode from 'vscode';
import { codeOf, messageOf } from '../../../ports/errors';
import { notReady, type TypeScriptServer } from '../../../ports/languages';
import type { Resource } from '../../../ports/resource';
import { until } from '../../../workspace/languages/waiting';
import { toUri } from '../uris';
import { TYPESCRIPT_EXTENSION } from './language-catalogue';

/** A project in which only the full server can find the definition, since it is in a file that is never opened. */
const PROBE = {
  'tsconfig.json': '{ "compilerOptions": { "noLib": true, "types": [] }, "files": ["ask.ts", "answer.ts"] }\n',
  'ask.ts': '$ready;\n',
  'answer.ts': 'declare const $ready: 1;\n',
};

/**
 * The tsserver of VS Code's TypeScript extension. Until that extension has seen a project finish loading, and
 * while any is loading, it sends questions to a second server that knows only the open files.
 */
export class EditorTypeScript implements TypeScriptServer {
  private probe?: Promise<vscode.Uri>;
  private probeDocument?: vscode.TextDocument;

  constructor(private readonly stateFolder: string) {}

  get isRunning(): boolean {
    const isScript = ({ languageId }: vscode.TextDocument): boolean => /^(type|java)script(react)?$/.test(languageId);
    const active = vscode.extensions.getExtension(TYPESCRIPT_EXTENSION)?.isActive ?? false;
    return active && (this.probe !== undefined || vscode.workspace.textDocuments.some(isScript));
  }

  /** Returns once the next question will go to the full server. */
  async ready(signal: AbortSignal): Promise<void> {
    const proven = this.probeDocument;
    // The full server answers in order, so this answer follows the loading of every file opened so far.
    if (proven && !proven.isClosed && (await this.reaches(proven.uri))) return;

    await vscode.extensions.getExtension(TYPESCRIPT_EXTENSION)?.activate();
    const uri = await (this.probe ??= this.writeProbe());
    const answers = async (): Promise<boolean> => {
      const document = await vscode.workspace.openTextDocument(uri);
      if (!(await this.reaches(uri))) return false;
      const at = new vscode.Position(0, 1);
      const found = await vscode.commands.executeCommand<unknown[]>('vscode.executeDefinitionProvider', uri, at);
      if (found.length > 0) this.probeDocument = document;
      return found.length > 0;
    };
    await until(answers, Infinity, signal, 50);
  }

  async request(command: string, file: Resource): Promise<unknown> {
    // tsserver knows a file by the path of its URI, which on Windows has a lower-case drive letter.
    const args = { file: toUri(file).fsPath };
    try {
      const answer = await vscode.commands.executeCommand<{ type: string; body?: unknown } | undefined>(
        'typescript.tsserverRequest',
        command,
        args,
      );
      if (answer?.type === 'response') return answer.body;
    } catch (error) {
      if (/No Project|Could not find source file/.test(messageOf(error))) return undefined;
      throw notReady(`The editor's TypeScript server failed: ${messageOf(error).split('\n', 2).join(' ')}`);
    }
    throw notReady("The editor's TypeScript server is not running.");
  }

  async reloadProjects(): Promise<void> {
    await vscode.commands.executeCommand('typescript.reloadProjects');
  }

  async restart(): Promise<void> {
    this.probeDocument = undefined;
    await vscode.commands.executeCommand('typescript.restartTsServer');
  }

  private async reaches({ fsPath }: vscode.Uri): Promise<boolean> {
    return (await this.request('syntacticDiagnosticsSync', fsPath).catch(() => undefined)) !== undefined;
  }

  private async writeProbe(): Promise<vscode.Uri> {
    const folder = nodePath.join(this.stateFolder, 'typescript-probe-1');
    await mkdir(folder, { recursive: true });
    for (const [name, text] of Object.entries(PROBE)) {
      await writeFile(nodePath.join(folder, name), text, { flag: 'wx' }).catch((error: unknown) => {
        if (codeOf(error) !== 'EEXIST') throw error;
      });
    }
    return vscode.Uri.file(nodePath.join(folder, 'ask.ts'));
  }
}
