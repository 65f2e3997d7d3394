import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension, type Text } from '@codemirror/state';
import {
  drawSelection,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { t } from 'i18next';

/** Colours are classes that syntax.css styles, so that the theme reaches the editor and Markdown's code alike. */
export const editorBasics: Extension = [
  history(),
  drawSelection(),
  highlightSpecialChars(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSelectionMatches(),
  bracketMatching(),
  indentOnInput(),
  search({ top: true }),
  syntaxHighlighting(classHighlighter),
  EditorState.allowMultipleSelections.of(true),
  // Alt+L is the page's key for typing a path. Taken here, it would select the line, and the path would replace that.
  keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Alt-l'), ...searchKeymap, ...historyKeymap, indentWithTab]),
];

/** Tab indents as the file's first indented line does. */
export function indentationOf(doc: Text): Extension {
  return indentUnit.of(/^(\t| {4}| {2})(?=\S)/m.exec(doc.sliceString(0, 20_000))?.[1] ?? '  ');
}

export function editorPhrases(): Extension {
  return EditorState.phrases.of({
    Find: t('editor.find'),
    Replace: t('editor.replace'),
    next: t('editor.next'),
    previous: t('editor.previous'),
    all: t('editor.all'),
    'match case': t('search.matchCase'),
    regexp: t('search.regex'),
    'by word': t('editor.byWord'),
    replace: t('editor.replace'),
    'replace all': t('editor.replaceAll'),
    close: t('close'),
    'Go to line': t('editor.goToLine'),
    go: t('editor.go'),
  });
}
