import { t } from 'i18next';
import { Bot, User } from 'lucide-react';
import type { ReactNode } from 'react';
import { reveal } from '../actions/open';
import { undo } from '../actions/undo';
import type { ResultOf } from '../gateway/tool-types';
import { formatTime } from '../i18n/format';
import type { Place } from '../places/place';
import { usePanels } from '../shell/panels';

const VERBS = {
  create_file: 'history.created',
  create_directory: 'history.created',
  write_text_file: 'history.wrote',
  write_binary_file: 'history.wrote',
  apply_text_edits: 'history.edited',
  apply_patch: 'history.edited',
  apply_code_action: 'history.edited',
  format_document: 'history.edited',
  rename_symbol: 'history.edited',
  replace_text: 'history.edited',
  rename_entry: 'history.renamed',
  move_entry: 'history.moved',
  copy_entry: 'history.copied',
  delete_entry: 'history.deleted',
  extract_archive: 'history.extracted',
  undo_change: 'history.undid',
} as const;

const PATHS_SHOWN = 4;

function show(place: Place): void {
  reveal(place);
  // On a phone the panel covers the list.
  if (matchMedia('(width <= 480px)').matches) usePanels.setState({ history: false });
}

export function ChangeItem({ change }: { readonly change: ResultOf<'list_changes'>['items'][number] }): ReactNode {
  const { id, tool, by, time, workspaceId, totalPaths, undone, undoable } = change;
  const paths = change.paths.slice(0, PATHS_SHOWN);
  return (
    <li data-undone={undone}>
      <span className="avatar" data-by={by}>
        {by === 'agent' ? <Bot /> : <User />}
      </span>
      <div className="grow">
        <strong title={tool}>{tool in VERBS ? t(VERBS[tool as keyof typeof VERBS]) : tool}</strong>
        {paths.map((path) => (
          <button key={path} className="change-path clip" title={path} onClick={() => show({ workspaceId, path })}>
            {path}
          </button>
        ))}
        {totalPaths > paths.length && (
          <div className="muted">{t('history.more', { count: totalPaths - paths.length })}</div>
        )}
        <div className="muted small">
          {t(`history.${by}`)} · <time dateTime={time}>{formatTime(time)}</time>
        </div>
      </div>
      {undone || !undoable ? (
        <span className="tag">{t(undone ? 'undo.done' : 'history.permanent')}</span>
      ) : (
        <button className="button quiet" onClick={() => void undo({ changeIds: [id] })}>
          {t('undo')}
        </button>
      )}
    </li>
  );
}
