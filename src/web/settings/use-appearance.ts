import { useEffect, useLayoutEffect } from 'react';
import { speak } from '../i18n/language';
import { attempt } from '../ui/toasts';
import { usePreferences } from './preferences';

/** Applies the chosen theme and language. Left on automatic, they follow the system and the editor. */
export function useAppearance(editorLanguage: string | undefined): void {
  const theme = usePreferences((preferences) => preferences.theme);
  const language = usePreferences((preferences) => preferences.language);
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme === 'auto' ? 'light dark' : theme;
  }, [theme]);
  useEffect(() => {
    attempt(speak([language, editorLanguage, ...navigator.languages]));
  }, [language, editorLanguage]);
}
