import { readFile, stat } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Folder } from './harness/folder';
import { Sandbox } from './harness/sandbox';

type Files = Record<string, string>;

interface Scenario {
  readonly name: string;
  readonly input: Files;
  readonly patch: string;
  readonly expected: Files;
}

/** Here Codex overwrites a file without a word, or leaves half a patch behind. The gateway must refuse these. */
const REFUSED = /^(010|011|015)_/;

/** Runs OpenAI Codex's `apply_patch` scenarios, from a JSON file, through a real client. */
export default async function main([file]: string[]): Promise<void> {
  if (!file) throw new Error('Name the file: node src/scripts/run.mjs patch-scenarios <scenarios.json>');
  const { scenarios } = JSON.parse(await readFile(file, 'utf8')) as { scenarios: Scenario[] };
  let passed = 0;
  for (const scenario of scenarios) {
    const fault = await faultIn(scenario);
    if (fault) console.error(`${scenario.name}: ${fault}`);
    else passed++;
  }
  console.log(`${passed} of ${scenarios.length} patch scenarios pass.`);
  if (passed === 0 || passed < scenarios.length) process.exitCode = 1;
}

async function faultIn({ name, input, patch, expected }: Scenario): Promise<string | undefined> {
  const sandbox = await Sandbox.create();
  try {
    await sandbox.files.writeAll(input);
    const { text, isError } = await (await sandbox.start()).attempt('apply_patch', { patch });
    const wanted = REFUSED.test(name) ? input : expected;
    const found = await filesIn(sandbox.files);
    if (!isDeepStrictEqual(found, wanted))
      return `expected ${JSON.stringify(wanted)}, got ${JSON.stringify(found)}. ${text}`;
    // A scenario that changes nothing is one that must fail.
    const mustFail = isDeepStrictEqual(wanted, input);
    return isError !== mustFail || text.startsWith('INTERNAL')
      ? `the files are right, but the answer is: ${text}`
      : undefined;
  } finally {
    await sandbox.dispose();
  }
}

async function filesIn(folder: Folder): Promise<Files> {
  const files: Files = {};
  for (const name of await folder.list()) {
    if ((await stat(folder.path(name))).isFile()) files[name] = await folder.read(name);
  }
  return files;
}
