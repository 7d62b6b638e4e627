import { MINUTE } from '#domain/time.ts';
import { dropSignIn, readSignIn, requestGrant, saveSignIn, type SignIn } from './sign-in.ts';

const REFRESH_AHEAD = MINUTE;

export class SignInEnded extends Error {
  override name = 'SignInEnded';
}

/** Where access tokens come from. */
export interface Account {
  token(): Promise<string>;
  /** Another token in place of one that Spotify has rejected, or null if none can be had. */
  renew(rejected: string): Promise<string | null>;
}

/** A gateway's token is the gateway's to refresh. */
export function lentAccount(accessToken: string): Account {
  return { token: async () => accessToken, renew: async () => null };
}

/** The sign-in of `wingman connect spotify`. Its file is read at each use, so that no restart is needed. */
export function storedAccount(home: string, accountsUrl: string): Account {
  let refreshing: Promise<string> | null = null;

  // It outlives a handler's deadline: Spotify may have revoked the old refresh token already.
  async function refresh(before: SignIn): Promise<string> {
    const grant = await requestGrant(accountsUrl, {
      grant_type: 'refresh_token',
      refresh_token: before.refreshToken,
      client_id: before.clientId,
    });
    const stored = readSignIn(home);
    if (!stored) throw new SignInEnded();
    // The person has signed in anew meanwhile.
    if (stored.refreshToken !== before.refreshToken) return stored.accessToken;
    if (!grant) {
      dropSignIn(home);
      throw new SignInEnded();
    }
    saveSignIn(home, { ...before, ...grant, refreshToken: grant.refreshToken ?? before.refreshToken });
    return grant.accessToken;
  }

  async function token(rejected?: string): Promise<string> {
    const signIn = readSignIn(home);
    if (!signIn) throw new SignInEnded();
    if (signIn.accessToken !== rejected && Date.now() < signIn.expiresAt - REFRESH_AHEAD)
      return signIn.accessToken;
    return (refreshing ??= refresh(signIn).finally(() => (refreshing = null)));
  }

  return { token, renew: token };
}
