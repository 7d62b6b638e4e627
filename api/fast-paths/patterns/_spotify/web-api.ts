import { codeOf } from '#domain/errors.ts';
import { SECOND } from '#domain/time.ts';
import { type Account, SignInEnded } from './account.ts';

const USUAL_RETRY_AFTER = 30;

/** Spotify said no, so nothing has happened. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly status: number;
  /** Spotify's `reason`, if it gave one. */
  readonly reason: string | undefined;
  /** After a 429: when requests may be sent again. */
  readonly until: number;

  constructor(status: number, reason?: string, until = 0) {
    super(`Spotify answered ${status} ${reason ?? ''}`.trim());
    this.status = status;
    this.reason = reason;
    this.until = until;
  }
}

/** A command was sent and not confirmed, so it may have happened. */
export class Unconfirmed extends Error {
  override name = 'Unconfirmed';
}

/** The last 429 of one Spotify app. */
export interface Throttle {
  refusal?: Refusal;
}

export interface WebApi {
  /** Null when Spotify has nothing to tell. */
  read<Answer>(path: string): Promise<Answer | null>;
  write(method: 'PUT' | 'POST', path: string, body?: object): Promise<void>;
}

interface WebApiParts {
  apiUrl: string;
  account: Account;
  throttle: Throttle;
  signal: AbortSignal;
  /** Told just before a command leaves. */
  onWrite(): void;
}

async function refusalOf(response: Response): Promise<Refusal> {
  const body = (await response.json().catch(() => null)) as { error?: { reason?: string } } | null;
  const seconds = Number(response.headers.get('retry-after')) || USUAL_RETRY_AFTER;
  return new Refusal(response.status, body?.error?.reason, Date.now() + seconds * SECOND);
}

function neverConnected(error: unknown): boolean {
  const cause = error instanceof Error ? error.cause : undefined;
  return ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'ENETUNREACH'].includes(codeOf(cause) ?? '');
}

export function createWebApi({ apiUrl, account, throttle, signal, onWrite }: WebApiParts): WebApi {
  async function send(method: string, path: string, token: string, body?: object): Promise<Response> {
    const writes = method !== 'GET';
    signal.throwIfAborted();
    if (writes) onWrite();
    try {
      const response = await fetch(apiUrl + path, {
        method,
        headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) },
        body: body && JSON.stringify(body),
        redirect: 'error',
        signal,
      });
      if (response.status >= 500) throw new Error(`Spotify answered ${response.status}`);
      return response;
    } catch (cause) {
      throw writes && !neverConnected(cause) ? new Unconfirmed('Spotify did not confirm', { cause }) : cause;
    }
  }

  async function call(method: string, path: string, body?: object): Promise<Response> {
    if (throttle.refusal && Date.now() < throttle.refusal.until) throw throttle.refusal;
    const token = await account.token();
    let response = await send(method, path, token, body);
    const renewed = response.status === 401 && (await account.renew(token));
    if (renewed) response = await send(method, path, renewed, body);
    if (response.ok) return response;
    const refusal = await refusalOf(response);
    if (refusal.status === 429) throttle.refusal = refusal;
    throw renewed && refusal.status === 401 ? new SignInEnded() : refusal;
  }

  return {
    async read<Answer>(path: string) {
      const response = await call('GET', path);
      return response.status === 204 ? null : ((await response.json()) as Answer);
    },
    async write(method, path, body) {
      // The body of a success may be any text.
      (await call(method, path, body)).body?.cancel().catch(() => {});
    },
  };
}
