import { type Language, language } from './preferences.ts';
import { useStore } from './store.ts';

/** Gives a hook for a feature's wording. The compiler holds the Chinese to the shape of the English. */
export function defineText<Text>(texts: { en: Text; zh: NoInfer<Text> }): () => Text {
  return function useText() {
    return texts[useLanguage()];
  };
}

export function useLanguage(): Language {
  return useStore(language);
}
