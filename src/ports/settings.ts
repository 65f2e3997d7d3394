import type { Subscription } from './events';
import { token } from './token';

export interface SettingValues {
  readonly host: string;
  readonly port: number;
  readonly path: string;
  readonly requireToken: boolean;
  readonly readOnly: boolean;
  /** Lists of `all`, `core`, plugin and tool names. An agent gets the tools that are in every list. */
  readonly toolSets: readonly (readonly string[])[];
  readonly extraRoots: readonly string[];
  readonly deny: readonly string[];
}

export const DEFAULT_SETTINGS: SettingValues = {
  host: '127.0.0.1',
  port: 21080,
  path: '/mcp',
  requireToken: false,
  readOnly: false,
  toolSets: [],
  extraRoots: [],
  deny: [],
};

/** The user's choices. `current` is a new object after each change. */
export interface Settings {
  readonly current: SettingValues;
  onChange(listener: () => void): Subscription;
}
export const Settings = token<Settings>('Settings');

/** Reads a list of names that is given as an array or as comma-separated text. */
export function nameList(value: string | readonly string[]): string[] {
  return [value].flat().flatMap((names) => names.split(/[\s,]+/).filter(Boolean));
}
