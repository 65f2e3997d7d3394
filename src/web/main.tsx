import './ui/theme.css';
import './ui/controls.css';
import './ui/floating.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './gateway/queries';
import { startTranslations } from './i18n/language';
import { App } from './shell/app';

// Not a top-level await, which would stop the bundler from merging small chunks.
void startTranslations().then(() => {
  createRoot(document.getElementById('root') as HTMLElement).render(
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>,
  );
});
