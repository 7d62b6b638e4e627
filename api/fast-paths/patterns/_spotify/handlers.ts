import { LRUCache } from 'lru-cache';
import { DAY, MINUTE } from '#domain/time.ts';
import type { Handler, SkillKit } from '../../skill.ts';
import type { Language } from '../_phrases.ts';
import { type Account, lentAccount, SignInEnded, storedAccount } from './account.ts';
import { type Action, couldMeanAgent, type Session } from './commands.ts';
import { listPlaylists, type Playlist } from './playlists.ts';
import { REPLIES, whenIs } from './replies.ts';
import { endOf, readSignIn, type SignIn, WARN_AHEAD } from './sign-in.ts';
import { createWebApi, Refusal, type Throttle, Unconfirmed } from './web-api.ts';

const PLAYLISTS_KEPT_FOR = 2 * MINUTE;

/** What the person can act on. Null leaves the message to the agent. */
function explain(error: unknown, { say, language }: Session): string | null {
  if (error instanceof SignInEnded) return say.signInAgain;
  if (!(error instanceof Refusal)) return null;
  const { status, reason, until } = error;
  if (status === 429)
    return (reason === 'QUOTA_EXCEEDED' ? say.quotaSpent : say.rateLimited)(whenIs(until, language));
  if (reason === 'NO_ACTIVE_DEVICE') return say.noDevice;
  if (reason === 'PREMIUM_REQUIRED') return say.premium;
  if (reason === 'VOLUME_CONTROL_DISALLOW') return say.fixedVolume;
  if (status === 403) return reason ? say.restricted : say.forbidden;
  return null;
}

/** Returns the function that makes an action a handler: it signs in, and words what goes wrong. */
export function createHandlers({ home, settings, log }: SkillKit): (action: Action) => Handler {
  const { apiUrl, accountsUrl } = settings.spotify;
  const stored = storedAccount(home, accountsUrl);
  // The gateway's Spotify app is another one, with limits of its own.
  const throttles: Record<'stored' | 'lent', Throttle> = { stored: {}, lent: {} };
  const playlistsByToken = new LRUCache<string, Playlist[]>({ max: 4, ttl: PLAYLISTS_KEPT_FOR });
  let warnedAt = 0;

  async function playlistsOf(account: Account, { api }: Session): Promise<Playlist[] | null> {
    const token = await account.token();
    const known = playlistsByToken.get(token);
    if (known) return known;
    const playlists = await listPlaylists(api);
    if (playlists) playlistsByToken.set(token, playlists);
    return playlists;
  }

  function warningOf(signIn: SignIn | null, { say, language }: Session): string {
    const now = Date.now();
    if (!signIn || now < endOf(signIn) - WARN_AHEAD || now < warnedAt + DAY) return '';
    warnedAt = now;
    return `\n${say.signInEnds(whenIs(endOf(signIn), language))}`;
  }

  return (action) => async (message) => {
    const lent = message.request.spotify?.accessToken;
    const signIn = lent ? null : readSignIn(home);
    if (!lent && !signIn) return null;
    const account = lent ? lentAccount(lent) : stored;
    const say = REPLIES[message.language as Language];
    const api = createWebApi({
      apiUrl,
      account,
      throttle: throttles[lent ? 'lent' : 'stored'],
      signal: message.signal,
      onWrite: () => message.acting(say.unsure),
    });
    const session: Session = { ...message, api, say, playlists: () => playlistsOf(account, session) };
    try {
      const reply = await action(session);
      return reply && reply + warningOf(signIn, session);
    } catch (error) {
      log.warn({ err: error }, 'A Spotify command failed');
      if (error instanceof Unconfirmed) return say.unsure;
      return couldMeanAgent(message) ? null : explain(error, session);
    }
  };
}
