import i18next from 'i18next';

const UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

/** Making a formatter costs far more than using one, and a list formats hundreds of values at a time. */
function perLanguage<T>(make: (locale: string) => T): () => T {
  const made: Record<string, T> = {};
  return () => {
    const { language } = i18next;
    // The browser's variant knows the region's order of day and month.
    return (made[language] ??= make(navigator.languages.find((tag) => tag.startsWith(language)) ?? language));
  };
}

const numbers = perLanguage((locale) => new Intl.NumberFormat(locale, { maximumFractionDigits: 1 }));
const recent = perLanguage(
  (locale) =>
    new Intl.DateTimeFormat(locale, {
      month: 'short',
      day: 'numeric',
      hour: '2-digit',
      minute: '2-digit',
      hourCycle: 'h23',
    }),
);
const older = perLanguage((locale) => new Intl.DateTimeFormat(locale, { dateStyle: 'medium' }));

export function formatNumber(value: number): string {
  return numbers().format(value);
}

export function formatBytes(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const value = bytes / 1024 ** power;
  return `${formatNumber(value >= 100 ? Math.round(value) : value)} ${UNITS[power] ?? ''}`;
}

export function formatTime(time: string | number): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return '';
  return (date.getFullYear() === new Date().getFullYear() ? recent : older)().format(date);
}
