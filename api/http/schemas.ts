import { z } from 'zod';
import { idSchema } from '#domain/events.ts';

export const threadParams = z.object({ id: idSchema });

/** A query's `limit`, from 1 to `max`. */
export function limitOf(max: number, usual: number): z.ZodType<number> {
  return z.coerce.number().int().min(1).max(max).default(usual);
}
