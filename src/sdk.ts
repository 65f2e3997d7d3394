/**
 * All that a plugin may import from the gateway.
 *
 * @module Plugin API
 */
export * from './ports/token';

// The JSON Schema converter reads zod 3 schemas only.
export { z } from 'zod/v3';

export * from './kernel/define';
export { clip, page, pageInput, pageOutput, withFooter, type Budget, type Page, type PageRequest } from './kernel/page';
export { path, settledPath, type PathOptions } from './kernel/path-argument';

export * from './ports/editor';
export * from './ports/errors';
export * from './ports/events';
export * from './ports/file-system';
export * from './ports/host';
export * from './ports/languages';
export * from './ports/resource';
export * from './ports/shells';

export type { Access } from './workspace/access';
export * from './workspace/changes';
export type { DenyRules } from './workspace/deny-rules';
export * from './workspace/diagnostics';
export { Ids, ownerKeyOf } from './workspace/ids';
export * from './workspace/languages';
export * from './workspace/paths';
export * from './workspace/scratch';
export * from './workspace/text';
export * from './workspace/walk';
export type { Workspace } from './workspace/workspace-choice';
export { Workspaces } from './workspace/workspaces';
