import { readFile, rm, writeFile } from 'node:fs/promises';

/** Where, in its output folder, each bundle leaves the list of the packages in it. */
export const LICENSE_LIST = 'licenses.json';

interface Notice {
  readonly name: string;
  readonly version: string;
  readonly identifier?: string;
  readonly text?: string;
}

/** Takes the list that a bundle left. */
export async function takeNotices(outputFolder: string): Promise<Notice[]> {
  const file = `${outputFolder}/${LICENSE_LIST}`;
  const notices = JSON.parse(await readFile(file, 'utf8')) as Notice[];
  await rm(file);
  return notices;
}

export async function writeNotices(bundled: readonly Notice[]): Promise<void> {
  const sections = bundled.map(
    ({ name, version, identifier, text }) =>
      `## ${name} ${version}\n\n${text ?? `Licensed under ${identifier ?? 'its own terms'}.`}`,
  );
  const ripgrep =
    '## ripgrep\n\nCopyright (c) 2015 Andrew Gallant. Licensed under the MIT License or the Unlicense. It includes PCRE2, ' +
    'copyright University of Cambridge, Zoltan Herczeg and contributors, under the 3-clause BSD licence. ' +
    `This build is that of @vscode/ripgrep:\n\n${await readFile('node_modules/@vscode/ripgrep/LICENSE', 'utf8')}`;
  const typedoc = `## typedoc (the scripts and styles of the reference)\n\n${await readFile('node_modules/typedoc/LICENSE', 'utf8')}`;
  const all = [...new Set(sections)].sort().concat(ripgrep, typedoc);
  await writeFile('dist/THIRD-PARTY-NOTICES.md', `# Third-party notices\n\n${all.join('\n\n')}\n`);
}
