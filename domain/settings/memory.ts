import { z } from 'zod';
import { switchSetting, urlSetting } from './values.ts';

export const DEFAULT_EMBEDDING_MODEL = 'onnx-community/embeddinggemma-300m-ONNX';

export type EmbeddingSettings = { model: string; minSimilarity: number | undefined } & (
  | { kind: 'local'; hubUrl: string | undefined }
  | { kind: 'openai-compatible'; url: string; apiKey: string | undefined }
);

export const memorySettings = z
  .object({
    WINGMAN_MEMORY_INJECT_OUTCOMES: switchSetting.default(false),
    WINGMAN_EMBEDDINGS: z.enum(['off', 'local', 'openai-compatible']).default('off'),
    WINGMAN_EMBEDDINGS_MODEL: z.string().optional(),
    WINGMAN_EMBEDDINGS_URL: urlSetting.optional(),
    WINGMAN_EMBEDDINGS_API_KEY: z.string().optional(),
    WINGMAN_EMBEDDINGS_MIN_SIMILARITY: z.coerce
      .number('must be a number from 0 to 1')
      .min(0)
      .max(1)
      .optional(),
    HF_ENDPOINT: z.string().optional(),
  })
  .superRefine((env, context) => {
    if (env.WINGMAN_EMBEDDINGS !== 'openai-compatible') return;
    for (const name of ['WINGMAN_EMBEDDINGS_URL', 'WINGMAN_EMBEDDINGS_MODEL'] as const) {
      const message = 'is needed with WINGMAN_EMBEDDINGS=openai-compatible';
      if (!env[name]) context.addIssue({ code: 'custom', path: [name], message });
    }
  })
  .transform((env) => {
    const common = {
      model: env.WINGMAN_EMBEDDINGS_MODEL ?? DEFAULT_EMBEDDING_MODEL,
      minSimilarity: env.WINGMAN_EMBEDDINGS_MIN_SIMILARITY,
    };
    const choices: Record<typeof env.WINGMAN_EMBEDDINGS, EmbeddingSettings | null> = {
      off: null,
      local: { ...common, kind: 'local', hubUrl: env.HF_ENDPOINT },
      'openai-compatible': {
        ...common,
        kind: 'openai-compatible',
        url: env.WINGMAN_EMBEDDINGS_URL?.replace(/\/+$/, '') ?? '',
        apiKey: env.WINGMAN_EMBEDDINGS_API_KEY,
      },
    };
    return {
      injectOutcomes: env.WINGMAN_MEMORY_INJECT_OUTCOMES,
      embeddings: choices[env.WINGMAN_EMBEDDINGS],
    };
  });
