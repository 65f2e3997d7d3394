import { hostname } from 'node:os';
import type { Kernel } from '../../kernel/kernel';
import { Editor } from '../../ports/editor';
import { Host } from '../../ports/host';
import { Paths } from '../../workspace/paths';

/** What `GET api/session` tells the web UI. */
export interface WebSession {
  readonly version: string;
  /** The name of the machine that the workspace is on. */
  readonly machine: string;
  readonly remote: boolean;
  readonly host: Host['kind'];
  /** The editor's display language. */
  readonly language?: string;
  readonly activeFile?: { readonly workspaceId: string; readonly path: string };
  /** Whether the reference is served at `docs/`. */
  readonly hasReference: boolean;
}

export async function describeSession(kernel: Kernel, hasReference: boolean, language?: string): Promise<WebSession> {
  const { version, remote, kind } = kernel.get(Host);
  const resource = kernel.get(Editor).active()?.document.resource;
  const access = { audience: 'person', readOnly: true, tool: 'session' } as const;
  const active =
    resource &&
    (await kernel
      .get(Paths)
      .ofResource(resource, access, { mustExist: true })
      .catch(() => undefined));
  const activeFile = active ? { workspaceId: active.workspace.id, path: active.relative } : undefined;
  return { version, machine: hostname(), remote, host: kind, language, activeFile, hasReference };
}
