import { createSavedStore, createStore } from '../lib/store.ts';

/** Kept in origin storage, because a cookie would reach every port of localhost. */
export const token = createSavedStore<string | null>('token', null);
export const tokenWasRefused = createStore(false);

/** Accepts a sign-in link or the bare token. */
export function signIn(linkOrToken: string): void {
  const given = new URLSearchParams(linkOrToken.split('#')[1]).get('token') ?? linkOrToken.trim();
  const fitsHeader = /^[ -~]+$/.test(given);
  tokenWasRefused.set(!fitsHeader);
  if (fitsHeader) token.set(given);
}

export function takeTokenFromUrl(): void {
  if (!location.hash.startsWith('#token=')) return;
  signIn(location.hash);
  history.replaceState(null, '', location.pathname + location.search);
}
