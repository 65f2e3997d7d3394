import type { Editor } from '../../ports/editor';

/** The headless host's editor: there is none. */
export const noEditor: Editor = {
  present: false,
  documents: () => [],
  document: () => undefined,
  active: () => undefined,
  edit: () => Promise.resolve(false),
  rename: () => Promise.resolve(false),
  reload: () => Promise.resolve(),
};
