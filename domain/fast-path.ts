import { z } from 'zod';
import { idSchema } from './events.ts';

export const fastPathRequestSchema = z.object({
  text: z.string(),
  messageId: idSchema.describe('A repeat from the same sender and thread gets the first answer again'),
  threadId: idSchema.nullish(),
  sender: z
    .object({ id: z.string().max(300).nullish(), authorized: z.boolean().nullish() })
    .nullish()
    .describe('Nothing runs unless `authorized` is true'),
  scope: idSchema.nullish().describe("Whose chat it is; default: the thread's"),
  shared: z.boolean().nullish().describe("Whether it is a group chat; default: the thread's"),
  busy: z.boolean().nullish().describe('The gateway knows that a turn is running'),
  spotify: z
    .object({ accessToken: z.string().regex(/^[!-~]{1,4096}$/, 'must be a bearer token') })
    .nullish()
    .describe("The gateway's own sign-in, used for this message and never stored"),
});

export const fastPathAnswerSchema = z.object({
  outcome: z.enum(['reply', 'silent', 'pass']),
  text: z.string().optional(),
  pattern: z.string().optional().describe('The pattern that took the message'),
});

export const fastPathMatchSchema = z.object({
  pattern: z.string().nullable(),
  slots: z.record(z.string(), z.union([z.string(), z.number()])),
  candidate: z
    .string()
    .nullable()
    .describe(
      '`pattern`, or else the one that a bare word goes to in a thread at rest. If null, the message always passes',
    ),
  normalized: z.string().describe('The text that the patterns saw'),
  why: z.string(),
});

export const patternListSchema = z.object({
  patterns: z.array(
    z.object({
      name: z.string(),
      skill: z.string().describe('Its file name'),
      builtIn: z.boolean(),
      examples: z.array(z.string()),
      hits: z.number().describe('Messages taken since this process started'),
      passes: z.number().describe('Messages that matched and still went to the agent'),
    }),
  ),
  broken: z.array(z.object({ file: z.string(), message: z.string() })),
  folder: z.string().describe("Where a person's own skills go"),
});

export type FastPathRequest = z.infer<typeof fastPathRequestSchema>;
export type FastPathAnswer = z.infer<typeof fastPathAnswerSchema>;
export type FastPathMatch = z.infer<typeof fastPathMatchSchema>;
export type PatternList = z.infer<typeof patternListSchema>;
