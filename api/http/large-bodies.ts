import type { Request, RequestHandler } from 'express';
import { LIMITS } from '#domain/limits.ts';

/** A chunked or compressed body does not say how large it is. One that is over the limit is never kept. */
function mayBeLarge({ headers }: Request): boolean {
  if (headers['transfer-encoding'] || (headers['content-encoding'] ?? 'identity') !== 'identity') return true;
  const length = Number(headers['content-length']);
  return length > LIMITS.largeBodyBytes && length <= LIMITS.bodyBytes;
}

/** Large bodies take turns, and wait unread, so that many at once cannot fill the memory. */
export function takeTurns(): RequestHandler {
  const waiting = new Set<() => void>();
  const served = new Set<() => void>();

  function admit(): void {
    for (const proceed of waiting) {
      if (served.size >= LIMITS.largeBodiesAtOnce) return;
      waiting.delete(proceed);
      served.add(proceed);
      proceed();
    }
  }

  return (request, response, next) => {
    if (!mayBeLarge(request)) return next();
    const proceed = (): void => next();
    waiting.add(proceed);
    response.once('close', () => {
      waiting.delete(proceed);
      served.delete(proceed);
      admit();
    });
    admit();
  };
}
