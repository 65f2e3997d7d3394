import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type SortKey = 'name' | 'type' | 'size' | 'modified';

export interface Preferences {
  readonly theme: 'auto' | 'light' | 'dark';
  readonly language: 'auto' | 'en' | 'zh-CN' | 'ja';
  readonly layout: 'list' | 'grid';
  readonly showHidden: boolean;
  readonly wrap: boolean;
  readonly sort: { readonly key: SortKey; readonly descending: boolean };
  readonly treeWidth: number;
  readonly listWidth: number;
  readonly terminalHeight: number;
}

const DEFAULTS: Preferences = {
  theme: 'auto',
  language: 'auto',
  layout: 'list',
  showHidden: true,
  wrap: false,
  sort: { key: 'name', descending: false },
  treeWidth: 230,
  listWidth: 540,
  terminalHeight: 250,
};

export const usePreferences = create(persist(() => DEFAULTS, { name: 'workspace-gateway', version: 1 }));
