import { cp } from 'node:fs/promises';
import type { Folder } from './folder';

/** Copies the sources of zod, a real project, and gives it a tsconfig. */
export async function copyZod(files: Folder): Promise<void> {
  const filter = (source: string): boolean => !/[\\/](tests|benchmarks)$/.test(source);
  await cp('node_modules/zod/src', files.path('src'), { recursive: true, dereference: true, filter });
  const compilerOptions = { strict: true, target: 'es2022', module: 'preserve', types: [], noEmit: true };
  await files.write('tsconfig.json', JSON.stringify({ compilerOptions }));
}
