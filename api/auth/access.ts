import { createHash, timingSafeEqual } from 'node:crypto';
import type { Request } from 'express';
import type { Settings } from '#domain/settings/settings.ts';
import { ApiError } from '../http/api-error.ts';
import type { ApiContext } from '../context.ts';

/** Who may call a route. `gateway` is the Hermes shim alone; the owner may call everything. */
export type Access = 'public' | 'shim' | 'gateway' | 'owner';
export type Caller = { role: 'anyone' } | { role: 'owner' } | { role: 'shim'; name: string };
export type Authorize = (request: Request, access: Access) => Caller;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function createAuthorize({
  settings,
}: Pick<ApiContext, 'stores'> & { settings: Settings }): Authorize {
  const ownerDigest = digest(settings.token);
  return (request, access) => {
    if (access === 'public') return { role: 'anyone' };
    const token = /^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    if (timingSafeEqual(digest(token), ownerDigest)) return { role: 'owner' };
    throw new ApiError(
      401,
      'unauthorized',
      'Send the token from $WINGMAN_HOME/token as "Authorization: Bearer …".',
    );
  };
}
