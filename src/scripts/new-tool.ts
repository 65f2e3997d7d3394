import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';

const USAGE = 'Usage: npm run new:tool -- <plugin> <tool_name>, for example: npm run new:tool -- stats count_lines';

/** Creates a working tool, and its plugin if that is new. */
export default async function newTool([plugin = '', name = '']: readonly string[]): Promise<void> {
  if (!/^[a-z][a-z\d]*(-[a-z\d]+)*$/.test(plugin)) throw new Error(`A plugin's name is in kebab-case.\n${USAGE}`);
  if (!/^[a-z][a-z\d]*(_[a-z\d]+)*$/.test(name)) throw new Error(`A tool's name is in snake_case.\n${USAGE}`);
  if (plugin === 'all' || plugin === 'core') throw new Error(`${plugin} names a tool set. Choose another plugin name.`);
  const fileIn = (folder: string): string => `plugins/${folder}/tools/${name.replaceAll('_', '-')}.ts`;
  const twin = (await readdir('plugins')).map(fileIn).find((file) => existsSync(file));
  if (twin) throw new Error(`${name} already exists, in ${twin}. Choose another name.`);

  await mkdir(`plugins/${plugin}/tools`, { recursive: true });
  const files = { [`plugins/${plugin}/plugin.ts`]: pluginSource(plugin), [fileIn(plugin)]: toolSource(name) };
  for (const [file, source] of Object.entries(files).filter(([candidate]) => !existsSync(candidate))) {
    await writeFile(file, source);
    console.log(`Created ${file}`);
  }
  console.log(`Run its examples: npx vitest run test/plugins/examples -t ${name}\nWrite its page:   npm run docs`);
}

function pluginSource(name: string): string {
  return `import { definePlugin } from '../../src/sdk';

export default definePlugin({
  name: '${name}',
  summary: 'The ${name} tools.',
});
`;
}

function toolSource(name: string): string {
  return `import { defineTool, path, Text, z } from '../../../src/sdk';

export default defineTool({
  name: '${name}',
  summary: "Count a file's words.",
  effect: 'read',
  input: {
    path: path('The file', { mustExist: true }),
  },
  output: z.object({ path: z.string(), words: z.number() }),
  errors: { EMPTY_FILE: 'Choose a file with text in it.' },
  examples: [
    { files: { 'a.txt': 'one two three' }, input: { path: 'a.txt' }, shows: '3 words' },
    { files: { 'a.txt': '' }, input: { path: 'a.txt' }, fails: 'EMPTY_FILE' },
  ],
  uses: { text: Text },
  async run({ path }, { text }, call) {
    const words = (await text.read(path)).text.match(/\\S+/g);
    if (!words) throw call.error('EMPTY_FILE', \`\${path.relative} has no words.\`);
    return { path: path.relative, words: words.length };
  },
  text: ({ path, words }) => \`\${path} has \${words} words\`,
});
`;
}
