import { t } from 'i18next';
import type { ReactNode } from 'react';
import { openPlace } from '../actions/open';
import { knownWorkspaces } from '../gateway/queries';
import { absolutePathOf, placeOfTyped } from '../places/absolute-path';
import type { Place } from '../places/place';
import { toastError } from '../ui/toasts';
import { focusList } from './list-focus';

async function openTyped(typed: string, folder: Place): Promise<void> {
  const place = placeOfTyped(typed, folder, knownWorkspaces());
  if (!place) throw new Error(t('list.unreachable'));
  await openPlace(place);
}

export function PathInput({ folder, onDone }: { readonly folder: Place; readonly onDone: () => void }): ReactNode {
  function finish(): void {
    onDone();
    focusList();
  }
  return (
    <input
      className="input grow"
      aria-label={t('list.path')}
      defaultValue={absolutePathOf(folder, knownWorkspaces())}
      spellCheck={false}
      autoCapitalize="off"
      autoFocus
      onFocus={({ target }) => target.select()}
      onBlur={onDone}
      onKeyDown={({ key, nativeEvent, currentTarget: { value } }) => {
        if (nativeEvent.isComposing) return;
        if (key === 'Escape') finish();
        if (key !== 'Enter') return;
        openTyped(value, folder).then(finish, (error: unknown) => toastError(error, t('list.cannotOpen')));
      }}
    />
  );
}
