import { z } from 'zod';
import { DAY, HOUR, MINUTE, SECOND } from '../time.ts';

const UNITS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY };

export const portSetting = z.coerce.number('must be a port number').int().min(1).max(65_535);
export const urlSetting = z.url({ protocol: /^https?$/, error: 'must be an http or https address' });
export const switchSetting = z.stringbool('must be true or false');

/** Such as `90s` or `3m`; gives milliseconds. */
export const durationSetting = z
  .string()
  .regex(/^\d+(\.\d+)? ?(ms|s|m|h|d)$/, 'must be a duration with its unit, such as 90s or 3m')
  .transform((text) => Number.parseFloat(text) * (UNITS[text.replace(/[\d. ]/g, '')] ?? 1));
