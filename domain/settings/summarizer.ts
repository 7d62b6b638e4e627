import { z } from 'zod';

export const summarizerSettings = z
  .object({
    WINGMAN_SUMMARIZER: z.enum(['local', 'haiku', 'claude-cli', 'openai-compatible']).default('local'),
  })
  .transform((env) => ({ name: env.WINGMAN_SUMMARIZER }));
