import { diskError } from '../../src/hosts/node/disk-errors';
import { FileSystem } from '../../src/ports/file-system';

/** Wraps methods of a gateway's file system: `around(method, args, proceed)` runs in the place of each. */
export function intercept(kernel, methods, around) {
  const files = kernel.get(FileSystem);
  for (const method of methods) {
    const real = files[method].bind(files);
    files[method] = async (...args) =>
      around(method, args, (...others) => real(...(others.length > 0 ? others : args)));
  }
}

/** Makes a folder behave as a volume of its own. */
export function useOtherVolume(kernel, folder) {
  intercept(kernel, ['rename'], (_, [from, to], proceed) => {
    if (from.startsWith(folder) !== to.startsWith(folder)) throw diskError('EXDEV', to);
    return proceed();
  });
}
