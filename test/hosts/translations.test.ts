import { expect, test } from 'vitest';
import { Folder } from '../../src/scripts/harness/folder';

const root = new Folder('.');
const json = async (file) => JSON.parse(await root.read(file));
const slots = (text) => text.match(/\{\d\}/g)?.sort();

test.for(['zh-cn', 'ja'])("all of the extension's text is translated to %s", async (language) => {
  expect(Object.keys(await json(`package.nls.${language}.json`))).toEqual(Object.keys(await json('package.nls.json')));

  const host = new Folder('src/hosts/vscode');
  const sources = await Promise.all(
    (await host.list()).filter((name) => name.endsWith('.ts')).map((name) => host.read(name)),
  );
  const shown = new Set([...sources.join('').matchAll(/l10n\.t\(\s*(['"])(.*?)\1/g)].map(([, , text]) => text));
  const bundle = await json(`l10n/bundle.l10n.${language}.json`);
  expect(Object.keys(bundle).sort()).toEqual([...shown].sort());
  for (const [english, translated] of Object.entries(bundle)) expect(slots(translated)).toEqual(slots(english));
});
