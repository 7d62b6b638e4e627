import { isIP } from 'node:net';
import type { RequestHandler } from 'express';
import type { Settings } from '#domain/settings/settings.ts';
import { ApiError } from '../http/api-error.ts';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
/** How a container calls its host. No one can register these names, so they cannot be rebound. */
const CONTAINER_HOST_NAMES = ['host.docker.internal', 'host.containers.internal', 'gateway.docker.internal'];

/** Refuses what a foreign web page could send: a rebound host name, or its own origin. */
export function requireSameSite({ host, publicUrl }: Settings['server']): RequestHandler {
  const publicAddress = publicUrl === undefined ? undefined : new URL(publicUrl);
  const names = new Set([...LOOPBACK_NAMES, ...CONTAINER_HOST_NAMES, host, publicAddress?.hostname]);
  // A server that others can reach is called by its addresses, and an address cannot be rebound.
  const reachable = !LOOPBACK_NAMES.includes(host);
  return (request, _response, next) => {
    const { host: called = '', origin } = request.headers;
    const name = called.replace(/:\d+$/, '').toLowerCase();
    if (!names.has(name) && !(reachable && isIP(name.replace(/^\[|\]$/g, '')))) {
      throw new ApiError(
        403,
        'unknown_host',
        'Wingman does not answer to this host name. Set WINGMAN_PUBLIC_URL to allow it.',
      );
    }
    if (origin !== undefined && origin !== `http://${called}` && origin !== publicAddress?.origin) {
      throw new ApiError(403, 'foreign_origin', 'Pages of other origins may not call Wingman.');
    }
    next();
  };
}
