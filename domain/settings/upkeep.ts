import { z } from 'zod';
import { DAY } from '../time.ts';
import { durationSetting } from './values.ts';

export const upkeepSettings = z
  .object({
    WINGMAN_KEEP_TOOL_OUTPUT: durationSetting.default(30 * DAY),
    WINGMAN_KEEP_TRANSCRIPTS: durationSetting.default(365 * DAY),
    WINGMAN_EXCLUDE: z.string().default(''),
  })
  .transform((env) => ({
    keep: { toolOutput: env.WINGMAN_KEEP_TOOL_OUTPUT, transcripts: env.WINGMAN_KEEP_TRANSCRIPTS },
    /** Project names and folders. */
    exclude: env.WINGMAN_EXCLUDE.split(',')
      .map((name) => name.trim())
      .filter(Boolean),
  }));
