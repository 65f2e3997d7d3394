import { readFile, writeFile } from 'node:fs/promises';
import nodePath from 'node:path';
import { parseArgs } from 'node:util';
import { publish } from './bench/publish';
import { lineOf, missed, type Figure } from './bench/report';
import { runSuite } from './bench/run-suite';
import type { Suite } from './bench/suite';
import packageExtension from './package';

const RESULTS = 'dist/bench.json';
const FLAG = { type: 'boolean' } as const;
const suites = import.meta.glob<Suite>('./bench/suites/*.ts', { eager: true, import: 'default' });

/** `npm run bench -- [suite…] [--host headless|vscode] [--stdio] [--no-build]`, or `--publish`. */
export default async function bench(args: string[]): Promise<void> {
  const options = { host: { type: 'string' }, stdio: FLAG, 'no-build': FLAG, publish: FLAG } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  let kept = JSON.parse(await readFile(RESULTS, 'utf8').catch(() => '[]')) as Figure[];
  if (values.publish) return publish(kept);

  const byName = new Map(Object.entries(suites).map(([file, suite]) => [nodePath.basename(file, '.ts'), suite]));
  const unknown = positionals.find((name) => !byName.has(name));
  if (unknown) throw new Error(`There is no suite ${unknown}. Choose from: ${[...byName.keys()].join(', ')}.`);
  if (!values['no-build']) await packageExtension();

  for (const [name, suite] of byName) {
    if (positionals.length > 0 ? !positionals.includes(name) : suite.onRequest) continue;
    console.log(`\n${name}`);
    for (const host of suite.hosts ?? (['headless', 'vscode'] as const)) {
      if (values.host !== undefined && values.host !== host) continue;
      const figures: Figure[] = [];
      await runSuite(suite, { host, stdio: values.stdio }, (measured) => {
        // The targets are for HTTP, whose ping takes several times as long.
        const figure = { suite: name, host, ...measured, ...(values.stdio && { target: undefined }) };
        figures.push(figure);
        console.log(lineOf(figure));
      });
      if (values.stdio) continue;
      kept = [...kept.filter((earlier) => earlier.suite !== name || earlier.host !== host), ...figures];
      await writeFile(RESULTS, JSON.stringify(kept, null, 2));
    }
  }
  console.log(`\n${RESULTS} has the latest ${kept.length} figures; ${kept.filter(missed).length} miss their target.`);
}
