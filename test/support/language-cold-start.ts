import { expect } from 'vitest';
import { copyZod } from '../../src/scripts/harness/typescript-project';
import { compilerOn, placesOf } from './language-projects';

const FILE = 'src/v4/core/util.ts';

/** Set COLD_STARTS for more. */
export const COLD_STARTS = Number(process.env.COLD_STARTS ?? 1);

/**
 * On a real project, the first call to each new gateway must agree with the compiler. That call is a rename and a
 * search for references in turns. `start` gives a `gateway`, and a way to `stop` it.
 */
export async function expectColdStartsToAgree(files, start) {
  await copyZod(files);
  const errors = compilerOn(files.root).errors();
  let symbol = 'cleanRegex';
  for (let round = 0; round < COLD_STARTS; round++) {
    const compiler = compilerOn(files.root);
    const [references, renames] = [compiler.references(FILE, symbol), compiler.renames(FILE, symbol)];
    expect(new Set(references.map((place) => place.split(':')[0])).size).toBeGreaterThan(1);
    const place = { path: FILE, symbol };
    const newName = `tidyRegex${round}`;
    const { gateway, stop } = await start();
    const checks = [
      async () => expect(placesOf(await gateway.json('find_references', place)).sort()).toEqual(references),
      async () =>
        expect(placesOf(await gateway.json('get_rename_edits', { ...place, newName })).sort()).toEqual(renames),
    ];
    for (const check of round % 2 === 0 ? checks : checks.toReversed()) await check();
    expect(await gateway.json('rename_symbol', { ...place, newName })).toMatchObject({ totalEdits: renames.length });
    symbol = newName;
    await stop();
  }
  expect(compilerOn(files.root).errors()).toEqual(errors);
}
