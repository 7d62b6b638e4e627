import { z } from 'zod';
import { idSchema } from '../events.ts';

const time = z.iso.datetime();

/** A notice as the API shows it. */
export const noticeSchema = z.object({
  id: z.string(),
  threadId: z.string(),
  episode: z.number(),
  channel: z.enum(['lark', 'webhook']),
  kind: z.enum(['card', 'ask', 'done', 'stall']),
  state: z
    .enum(['pending', 'sent', 'failed', 'unconfirmed', 'dropped'])
    .describe('`unconfirmed` may or may not have arrived; `dropped` was no longer worth telling'),
  detail: z.string().nullable().describe('Why it is held, failed or was dropped, or how it was sent'),
  attempts: z.number(),
  createdAt: time,
  sentAt: time.nullable(),
});

export const clickSchema = z.object({
  value: z.unknown().describe("The button's `value`, unchanged. Wingman's have the key `wingman`"),
  operatorId: idSchema.describe('The `open_id` of whoever clicked'),
});

export const clickResultSchema = z.object({
  accepted: z.boolean(),
  message: z.string().describe('For the person who clicked'),
});

export type Notice = z.infer<typeof noticeSchema>;
export type Click = z.infer<typeof clickSchema>;
export type ClickResult = z.infer<typeof clickResultSchema>;
