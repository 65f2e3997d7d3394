import i18next from 'i18next';
import { create } from 'zustand';
import { en, type Messages } from './en';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: Messages };
    keySeparator: false;
  }
}

const LOADERS = {
  'zh-CN': async () => (await import('./zh-cn')).zhCn,
  ja: async () => (await import('./ja')).ja,
};

/** The page's root watches this, so that all of it is drawn again in a new language. */
export const useLanguage = create<string>(() => 'en');

export async function startTranslations(): Promise<void> {
  await i18next.init({
    lng: 'en',
    fallbackLng: 'en',
    resources: { en: { translation: en } },
    keySeparator: false,
    // React escapes what it shows.
    interpolation: { escapeValue: false },
  });
}

/** Switches to the first of these language tags that has a translation. */
export async function speak(tags: readonly (string | undefined)[]): Promise<void> {
  const base = tags.map((tag) => tag?.slice(0, 2).toLowerCase()).find((tag) => /^(en|zh|ja)$/.test(tag ?? ''));
  const language = base === 'zh' ? 'zh-CN' : base === 'ja' ? 'ja' : 'en';
  if (language !== 'en') i18next.addResourceBundle(language, 'translation', await LOADERS[language]());
  await i18next.changeLanguage(language);
  document.documentElement.lang = language;
  useLanguage.setState(language, true);
}
