import type { PluginModules } from './kernel/discovery';

/** Every plugin and tool in the tree. Adding a file is all that it takes to be listed here. */
export const pluginModules: PluginModules = import.meta.glob(['../plugins/*/plugin.ts', '../plugins/*/tools/*.ts'], {
  eager: true,
});
