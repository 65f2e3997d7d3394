import { LanguageDescription } from '@codemirror/language';
import { languages } from '@codemirror/language-data';
import { openSearchPanel } from '@codemirror/search';
import { Compartment, EditorState, type Extension, type Text } from '@codemirror/state';
import { EditorView, lineNumbers } from '@codemirror/view';
import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  type ReactNode,
  type Ref,
} from 'react';
import { useLanguage } from '../../i18n/language';
import { usePreferences } from '../../settings/preferences';
import type { Spot } from '../tabs';
import { differenceOf } from './difference';
import { editorBasics, editorPhrases, indentationOf } from './editor-setup';

export interface CodeHandle {
  find(): void;
}

interface Props {
  readonly ref?: Ref<CodeHandle>;
  readonly name: string;
  readonly doc: Text;
  /** The number of the first line. A negative one counts from the file's end. */
  readonly firstLine?: number;
  readonly spot?: Spot;
  readonly hidden?: boolean;
  /** Without this the text is read-only. */
  readonly onEdit?: (doc: Text) => void;
}

const settings = new Compartment();

export function CodeView({ ref, name, doc, firstLine = 1, spot, hidden, onEdit }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [syntax, setSyntax] = useState<Extension>([]);
  const wrap = usePreferences((preferences) => preferences.wrap);
  const language = useLanguage();
  const readOnly = !onEdit;
  /** Texts that came from the view. One may come back as `doc` after more has been typed. */
  const [typed] = useState(() => new WeakSet<Text>());
  const edited = useEffectEvent((text: Text) => {
    typed.add(text);
    onEdit?.(text);
  });
  const create = useEffectEvent(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => docChanged && edited(state.doc));
    const extensions = [editorBasics, indentationOf(doc), settings.of([]), listener];
    const created = new EditorView({ doc, extensions, parent: parent.current ?? undefined });
    if (doc.length === 0) created.focus();
    return created;
  });

  useImperativeHandle(ref, () => ({ find: () => view && openSearchPanel(view) }));
  useEffect(() => {
    const created = create();
    setView(created);
    return () => created.destroy();
  }, []);
  useLayoutEffect(() => {
    if (!view || typed.has(doc) || view.state.doc.eq(doc)) return;
    view.dispatch({ changes: differenceOf(view.state.doc.toString(), doc.toString()) });
  }, [view, doc, typed]);
  useEffect(() => {
    // Without its colours the text is still of use.
    LanguageDescription.matchFilename(languages, name)
      ?.load()
      .then(setSyntax, () => undefined);
  }, [name]);
  useEffect(() => {
    view?.dispatch({
      effects: settings.reconfigure([
        syntax,
        editorPhrases(),
        lineNumbers({ formatNumber: (line) => String(line + firstLine - 1) }),
        wrap ? EditorView.lineWrapping : [],
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ 'aria-label': name, tabindex: '0' }),
      ]),
    });
  }, [view, syntax, firstLine, wrap, readOnly, name, language]);
  useEffect(() => {
    if (!view || !spot) return;
    const line = view.state.doc.line(Math.max(1, Math.min(view.state.doc.lines, spot.line - firstLine + 1)));
    const anchor = Math.min(line.to, line.from + spot.column - 1);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
  }, [view, spot, firstLine]);

  return <div ref={parent} className="code" hidden={hidden} />;
}
