import { QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useLayoutEffect } from 'react';
import { SignInPage } from '../features/sign-in/sign-in-page.tsx';
import { theme } from '../lib/preferences.ts';
import { useStore } from '../lib/store.ts';
import { useLanguage } from '../lib/text.ts';
import { queryClient } from '../server/queries.ts';
import { token } from '../server/token.ts';
import { Shell } from './shell.tsx';

export function App(): ReactNode {
  const key = useStore(token);
  const chosenTheme = useStore(theme);
  const language = useLanguage();
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosenTheme;
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
  }, [chosenTheme, language]);
  return (
    <QueryClientProvider client={queryClient}>
      {key === null ? <SignInPage /> : <Shell key={key} />}
    </QueryClientProvider>
  );
}
