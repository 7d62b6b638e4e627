import { createHash, timingSafeEqual } from 'node:crypto';
import type { Request } from 'express';
import { MINUTE, toIso } from '#domain/time.ts';
import type { ApiContext } from '../context.ts';
import { ApiError } from '../http/api-error.ts';
import { claimsOf, shimToken } from './shim-tokens.ts';

/** Who may call a route. `gateway` is the Hermes shim alone; the owner may call everything. */
export type Access = 'public' | 'shim' | 'gateway' | 'owner';
export type Caller = { role: 'anyone' } | { role: 'owner' } | { role: 'shim'; name: string };
export type Authorize = (request: Request, access: Access) => Caller;

const CALLS_REPORTED_EVERY = MINUTE;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const isSame = (given: string, known: string): boolean => timingSafeEqual(digest(given), digest(known));

export function tokenOf(request: Request): string {
  return /^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
}

export function forbidden(): ApiError {
  return new ApiError(403, 'forbidden', "A shim's token does not allow this.");
}

/** When each shim was last revoked, kept in memory so that checking a token never waits for the database. */
async function followRevocations({ stores, changes, log }: ApiContext): Promise<Map<string, number>> {
  const revokedAt = new Map<string, number>();
  const load = async (): Promise<void> => {
    for (const { name, at } of await stores.threads.listRevocations()) revokedAt.set(name, at);
  };
  changes.subscribe((change) => {
    if (change.kind === 'shim_revoked') revokedAt.set(change.name, change.at);
    if (change.kind === 'gap')
      load().catch((err: unknown) => log.error({ err }, 'Revocations were not read'));
  });
  await load();
  return revokedAt;
}

function createCallReporter({ stores, log }: ApiContext): (name: string, token: string) => void {
  const reportedAt = new Map<string, number>();
  return (name, token) => {
    const now = Date.now();
    if (now - (reportedAt.get(token) ?? 0) < CALLS_REPORTED_EVERY) return;
    reportedAt.set(token, now);
    stores.threads
      .reportHealth('shim', name, { name, lastCalledAt: toIso(now) })
      .catch((err: unknown) => log.warn({ err }, "A shim's call was not recorded"));
  };
}

export async function createAuthorize(context: ApiContext): Promise<Authorize> {
  const ownerToken = context.settings.token;
  const revokedAt = await followRevocations(context);
  const reportCall = createCallReporter(context);

  function shimNameOf(token: string): string | undefined {
    const claims = claimsOf(token);
    if (!claims || claims.issuedAt <= (revokedAt.get(claims.name) ?? 0)) return undefined;
    return isSame(token, shimToken(ownerToken, claims.name, claims.issuedAt)) ? claims.name : undefined;
  }

  return (request, access) => {
    if (access === 'public') return { role: 'anyone' };
    const token = tokenOf(request);
    if (isSame(token, ownerToken)) return { role: 'owner' };
    const name = shimNameOf(token);
    if (!name) {
      const remedy = 'Send the token from $WINGMAN_HOME/token as "Authorization: Bearer …".';
      throw new ApiError(401, 'unauthorized', remedy);
    }
    if (access === 'owner' || (access === 'gateway' && name !== 'hermes')) throw forbidden();
    reportCall(name, token);
    return { role: 'shim', name };
  };
}
