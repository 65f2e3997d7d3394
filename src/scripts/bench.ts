import { writeFile } from 'node:fs/promises';
import nodePath from 'node:path';
import { parseArgs } from 'node:util';
import { medians } from './bench/measure';
import { lineOf, missed, type Figure } from './bench/report';
import type { Bench, BenchHost, Suite } from './bench/suite';
import { RealEditor } from './harness/editor';
import { Sandbox } from './harness/sandbox';
import { serve } from './harness/serve';
import packageExtension from './package';

const suites = import.meta.glob<Suite>('./bench/suites/*.ts', { eager: true, import: 'default' });

/** `npm run bench -- [suite…] [--host headless|vscode] [--no-build]`. Also writes `dist/bench.json`. */
export default async function bench(args: string[]): Promise<void> {
  const options = { host: { type: 'string' }, 'no-build': { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const byName = new Map(Object.entries(suites).map(([file, suite]) => [nodePath.basename(file, '.ts'), suite]));
  const unknown = positionals.find((name) => !byName.has(name));
  if (unknown) throw new Error(`There is no suite ${unknown}. Choose from: ${[...byName.keys()].join(', ')}.`);
  if (!values['no-build']) await packageExtension();

  const figures: Figure[] = [];
  for (const [name, suite] of byName) {
    if (positionals.length > 0 ? !positionals.includes(name) : suite.onRequest) continue;
    console.log(`\n${name}`);
    for (const host of suite.hosts ?? (['headless', 'vscode'] as const)) {
      if (values.host !== undefined && values.host !== host) continue;
      await runSuite(suite, host, (measured) => {
        const figure = { suite: name, host, ...measured };
        figures.push(figure);
        console.log(lineOf(figure));
      });
    }
  }
  await writeFile('dist/bench.json', JSON.stringify(figures, null, 2));
  console.log(`\n${figures.length} figures, ${figures.filter(missed).length} past their target.`);
}

async function runSuite(
  suite: Suite,
  host: BenchHost,
  add: (figure: Omit<Figure, 'suite' | 'host'>) => void,
): Promise<void> {
  const sandbox = await Sandbox.create();
  try {
    await suite.prepare?.(sandbox);
    const { mcpUrl, ...started } = await startHost(host, sandbox);
    const gateway = await sandbox.connect(mcpUrl);
    await suite.run({
      host,
      sandbox,
      gateway,
      ...started,
      async compare(name, { work, floor = ['ping', () => gateway.mcp.ping()], target, runs = 200 }) {
        const [own = 0, base = 0] = await medians([work, floor[1]], runs);
        add({ name, value: own / base, unit: `× ${floor[0]}`, target, times: [own, base] });
      },
      record: (name, value, unit, target) => add({ name, value, unit, target }),
    });
  } finally {
    await sandbox.dispose();
  }
}

async function startHost(
  host: BenchHost,
  sandbox: Sandbox,
): Promise<Pick<Bench, 'pid' | 'served' | 'editor' | 'window'> & { mcpUrl: string }> {
  if (host === 'headless') {
    const served = await serve(sandbox.stateFolder, [sandbox.files.root]);
    sandbox.defer(() => served.stop());
    return { mcpUrl: served.mcpUrl, pid: served.pid, served };
  }
  const editor = await RealEditor.start();
  sandbox.defer(() => editor.stop());
  const window = await editor.open(sandbox.files.root);
  return { mcpUrl: editor.mcpUrl, pid: window.pid, editor, window };
}
