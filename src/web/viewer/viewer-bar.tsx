import { t } from 'i18next';
import type { ReactNode } from 'react';
import { CommandButton } from '../actions/command-button';
import { reveal } from '../actions/open';
import { parentOf, type Place } from '../places/place';

interface Props {
  readonly file: Place;
  readonly facts: readonly (string | false | undefined)[];
  readonly children?: ReactNode;
}

export function ViewerBar({ file, facts, children }: Props): ReactNode {
  return (
    <div className="bar viewer-bar">
      <button className="viewer-path clip" title={t('viewer.reveal')} onClick={() => reveal(file)}>
        {file.path}
      </button>
      <span className="viewer-facts clip">{facts.filter(Boolean).join(' · ')}</span>
      {children}
      <CommandButton id="download" target={{ folder: parentOf(file), entries: [{ ...file, isFolder: false }] }} />
    </div>
  );
}
