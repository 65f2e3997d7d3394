import { LanguageDescription } from '@codemirror/language';
import { languages } from '@codemirror/language-data';
import { classHighlighter, highlightCode } from '@lezer/highlight';

const MAX_LENGTH = 100_000;

/** Colours a block of code with the editor's parser for its language. */
export async function highlight(block: HTMLElement): Promise<void> {
  const name = block.className.replace('language-', '');
  const code = block.textContent;
  const description =
    LanguageDescription.matchLanguageName(languages, name, false) ??
    LanguageDescription.matchFilename(languages, `.${name}`);
  if (!description || code.length > MAX_LENGTH) return;
  const { language } = await description.load();
  const coloured = document.createDocumentFragment();
  highlightCode(
    code,
    language.parser.parse(code),
    classHighlighter,
    (textContent, className) =>
      coloured.append(Object.assign(document.createElement('span'), { textContent, className })),
    () => coloured.append('\n'),
  );
  block.replaceChildren(coloured);
}
