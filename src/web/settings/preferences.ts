import { create } from 'zustand';
import { createJSONStorage, persist, type StateStorage } from 'zustand/middleware';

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

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** The port is new at each start, and local storage with it. A cookie belongs to the host alone. */
const cookies: StateStorage = {
  getItem(name) {
    const cookie = document.cookie.split('; ').find((one) => one.startsWith(`${name}=`));
    return cookie ? decodeURIComponent(cookie.slice(name.length + 1)) : null;
  },
  setItem(name, value) {
    document.cookie = `${name}=${encodeURIComponent(value)}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Strict`;
  },
  removeItem(name) {
    document.cookie = `${name}=; Path=/; Max-Age=0`;
  },
};

export const usePreferences = create(
  persist(() => DEFAULTS, { name: 'workspace-gateway-view', version: 1, storage: createJSONStorage(() => cookies) }),
);
