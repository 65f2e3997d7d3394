import { create } from 'zustand';

export type Pane = 'tree' | 'list' | 'viewer' | 'terminal';

interface Panels {
  /** The one pane that a narrow screen shows. */
  readonly pane: Pane;
  readonly terminal: boolean;
  readonly history: boolean;
  readonly search: boolean;
  readonly settings: boolean;
}

export const usePanels = create<Panels>(() => ({
  pane: 'list',
  terminal: false,
  history: false,
  search: false,
  settings: false,
}));

export function showPane(pane: Pane): void {
  usePanels.setState(({ terminal }) => ({ pane, terminal: terminal || pane === 'terminal' }));
}

export function toggleTerminal(): void {
  usePanels.setState(({ terminal }) => ({ terminal: !terminal, pane: terminal ? 'list' : 'terminal' }));
}
