import { contributes } from '../../../package.json';
import texts from '../../../package.nls.json';
import { table } from './markdown';

const translated = (key: string): string => (texts as Record<string, string>)[key.slice(1, -1)] ?? key;

/** The tables that the extension's manifest gives, by the name of their marker in a page. */
export const MANIFEST_TABLES: Readonly<Record<string, string>> = {
  settings: table(
    ['Setting', 'Default', 'Meaning'],
    Object.entries(contributes.configuration.properties).map(([name, setting]) => [
      `\`${name}\``,
      `\`${JSON.stringify(setting.default)}\``,
      translated(setting.markdownDescription),
    ]),
  ),
  commands: table(
    ['Command', 'Id'],
    contributes.commands.map(({ command, title }) => [translated(title), `\`${command}\``]),
  ),
};
