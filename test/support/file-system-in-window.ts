import { windowFiles } from '../../src/hosts/vscode/window-files';
import { fileSystemContract } from './file-system-contract';

/** Bundled, and run in an extension host. */
export const check = (name, root) => fileSystemContract[name](windowFiles(), root);
