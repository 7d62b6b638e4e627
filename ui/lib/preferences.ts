import { createSavedStore } from './store.ts';

export type Language = 'en' | 'zh';
export type Theme = 'system' | 'light' | 'dark';

export const language = createSavedStore<Language>(
  'language',
  navigator.language.startsWith('zh') ? 'zh' : 'en',
);
export const theme = createSavedStore<Theme>('theme', 'system');
export const speechOn = createSavedStore('speech', false);
export const notificationsOn = createSavedStore('notifications', false);
