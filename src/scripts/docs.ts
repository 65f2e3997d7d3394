import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { describeTool } from '../kernel/describe';
import { discover } from '../kernel/discovery';
import { pluginModules } from '../plugins';
import { runExample } from './docs/example-output';
import { withRegions } from './docs/regions';
import { MANIFEST_TABLES } from './docs/settings-table';
import buildSite from './docs/site';
import { indexPage, pageName, toolPage } from './docs/tool-page';

const TOOLS = 'docs/tools';
const SETTINGS_PAGE = 'docs/settings-and-cli.md';

/** Writes the generated pages, then the site. `--check` fails on a stale page instead; `--no-site` stops after them. */
export default async function docs(args: readonly string[]): Promise<void> {
  const pages = await generatePages();
  await mkdir(TOOLS, { recursive: true });
  const stale: string[] = [];
  for (const file of new Set([...pages.keys(), ...(await readdir(TOOLS)).map((name) => `${TOOLS}/${name}`)])) {
    const page = pages.get(file);
    if (page === (await readFile(file, 'utf8').catch(() => ''))) continue;
    stale.push(file);
    if (!args.includes('--check')) await (page === undefined ? rm(file) : writeFile(file, page));
  }
  if (args.includes('--check') && stale.length > 0) throw new Error(`Stale: ${stale.join(', ')}. Run "npm run docs".`);
  if (!args.includes('--no-site')) await buildSite();
  console.log(`${pages.size} generated pages, ${stale.length} changed.`);
}

async function generatePages(): Promise<Map<string, string>> {
  // The terminal's examples name the shell, which must not depend on who runs this.
  process.env.SHELL = '/bin/bash';
  const { plugins, tools } = discover(pluginModules);
  const pages = new Map([[`${TOOLS}/README.md`, indexPage(plugins, tools.map(describeTool))]]);
  for (const tool of tools) {
    const examples = await Promise.all(tool.examples.map((example) => runExample(tool.name, example)));
    pages.set(`${TOOLS}/${pageName(tool.name)}`, toolPage(describeTool(tool), examples));
  }
  return pages.set(SETTINGS_PAGE, await withRegions(SETTINGS_PAGE, MANIFEST_TABLES));
}
