import { t } from 'i18next';
import { useEffect, useRef, type ReactNode } from 'react';
import { stemOf, type Place } from '../places/place';
import { toastError } from '../ui/toasts';
import { focusList } from './list-focus';
import { startNaming } from './selection';

interface Props {
  readonly folder: Place;
  readonly initial: string;
  readonly isFolder: boolean;
  readonly onName: (name: string) => Promise<void>;
}

/** Takes a name in place. Enter or a click elsewhere accepts it, and Escape gives up. */
export function NameInput({ folder, initial, isFolder, onName }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const abandoned = useRef(false);
  useEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(0, (isFolder ? initial : stemOf(initial)).length);
  }, [initial, isFolder]);

  function finish(typed: string): void {
    const name = typed.trim();
    startNaming(folder, undefined);
    if (abandoned.current || name === '' || typed === initial || name === initial) return;
    onName(name).catch((error: unknown) => toastError(error, t('failed_one', { name })));
  }

  return (
    <input
      ref={input}
      className="name-input"
      aria-label={t('column.name')}
      defaultValue={initial}
      spellCheck={false}
      autoCapitalize="off"
      // A switch to another window blurs the field too, but leaves it the active element.
      onBlur={({ target }) => document.activeElement !== target && finish(target.value)}
      onContextMenu={(event) => event.stopPropagation()}
      onKeyDown={(event) => {
        // Enter also confirms a word in a Chinese or Japanese input method.
        if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
        abandoned.current = event.key === 'Escape';
        focusList();
      }}
    />
  );
}
