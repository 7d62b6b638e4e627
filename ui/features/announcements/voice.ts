import { SECOND } from '#domain/time.ts';
import { createStore } from '../../lib/store.ts';
import type { Phrase } from './phrase.ts';

/** Browsers sometimes never report the end of an utterance. */
const LONGEST_UTTERANCE = 45 * SECOND;

export const canSpeak = 'speechSynthesis' in window;
export const speechIsBlocked = createStore(false);

/** Resolves when the phrase has been said, or cannot be. */
export function say({ lang, headline, detail }: Phrase): Promise<void> {
  const utterance = new SpeechSynthesisUtterance([headline, detail].filter(Boolean).join('. '));
  utterance.lang = lang;
  // A network voice would send the conversation's text off this machine.
  const local = speechSynthesis.getVoices().filter((voice) => voice.localService);
  const fitting = local.filter((voice) => voice.lang.slice(0, 2) === lang.slice(0, 2));
  utterance.voice =
    fitting.find((voice) => voice.default) ??
    fitting.find((voice) => voice.lang === lang) ??
    fitting[0] ??
    local[0] ??
    null;
  if (!utterance.voice && speechSynthesis.getVoices().length > 0) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      speechSynthesis.cancel();
      resolve();
    }, LONGEST_UTTERANCE);
    utterance.onend = utterance.onerror = (event: SpeechSynthesisEvent) => {
      speechIsBlocked.set('error' in event && event.error === 'not-allowed');
      clearTimeout(timer);
      resolve();
    };
    speechSynthesis.speak(utterance);
  });
}

export function hush(): void {
  if (canSpeak) speechSynthesis.cancel();
}
