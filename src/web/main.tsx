import './ui/theme.css';
import './ui/controls.css';
import './ui/floating.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './gateway/queries';
import { startTranslations } from './i18n/language';
import { App } from './shell/app';

await startTranslations();
createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
