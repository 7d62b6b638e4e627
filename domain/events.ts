import { z } from 'zod';
import { LIMITS } from './limits.ts';

export const idSchema = z
  .string()
  .min(1)
  .max(LIMITS.idLength)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not hold control characters');

export const threadIdSchema = idSchema.regex(/^[\w.-]+:./su, 'must look like <source>:<id>');

export const timeSchema = z.iso.datetime({
  offset: true,
  error: 'must be an ISO 8601 time with its zone, such as 2027-01-02T15:04:05Z',
});

function listOf<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item).max(LIMITS.listItems);
}

export const askKindSchema = z.enum(['question', 'plan', 'approval']);
export const choiceSchema = z.object({ id: idSchema, label: z.string(), description: z.string().optional() });
export const questionSchema = z.object({
  text: z.string(),
  choices: listOf(choiceSchema),
  multiple: z.boolean().optional(),
});
export const todoSchema = z.object({
  text: z.string(),
  status: z.enum(['pending', 'in_progress', 'completed']),
});

export const metaSchema = z.object({
  title: z.string().optional(),
  project: z.string().optional(),
  cwd: z.string().optional(),
  machine: z.string().optional(),
  scope: idSchema.optional().describe('Whose memory this thread uses; `local` if never given'),
  shared: z.boolean().optional().describe('A group chat'),
  resumeCommand: z.string().optional().describe('Reopens the session in its client'),
  acceptsReplies: z
    .union([z.boolean(), z.literal('this_turn')])
    .optional()
    .describe('A shim can deliver the answer to a prose question: always, or to the one that ends this turn'),
  supersededBy: threadIdSchema.optional().describe('The thread that carries this conversation on'),
  chat: z
    .object({ platform: idSchema, chatId: idSchema, messageId: idSchema.optional() })
    .optional()
    .describe('The chat that the thread lives in, and a message to reply to there'),
});

const common = z.object({
  threadId: threadIdSchema,
  key: idSchema.describe('Unique in its thread; a repeat is ignored'),
  at: timeSchema,
  agentId: idSchema.optional().describe("The subagent's `workId`, when the event is a subagent's"),
  copied: z.boolean().optional().describe('Copied from another session by a fork, so never news'),
  tokens: z
    .object({ input: z.number().nonnegative(), output: z.number().nonnegative() })
    .optional()
    .describe("Tokens used since the thread's previous event"),
});

export const eventSchema = z.discriminatedUnion('type', [
  common.extend({ type: z.literal('user'), text: z.string() }),
  common.extend({ type: z.literal('assistant'), text: z.string() }),
  common.extend({
    type: z.literal('tool_call'),
    callId: idSchema,
    name: idSchema,
    text: z.string().default(''),
  }),
  common.extend({
    type: z.literal('tool_result'),
    callId: idSchema,
    ok: z.boolean(),
    text: z.string().default(''),
  }),
  common.extend({
    type: z.literal('ask'),
    askId: idSchema,
    kind: askKindSchema,
    text: z.string(),
    choices: listOf(choiceSchema).optional(),
    questions: listOf(questionSchema).optional().describe('When one dialog asks several things'),
    expiresAt: timeSchema.optional(),
    answerable: z.boolean().optional().describe('False when nothing collects an answer; default true'),
    dialog: z.boolean().optional().describe("A terminal dialog, which the client's live state can close"),
    callId: idSchema.optional().describe('The tool call whose result closes the ask'),
    altered: z.boolean().optional().describe('The text was cut or redacted, so it is not the whole request'),
    shownInChat: z.boolean().optional().describe('The client has put its own card in the chat'),
  }),
  common.extend({ type: z.literal('ask_closed'), askId: idSchema }),
  common.extend({ type: z.literal('turn_start') }).describe('A turn that no person started'),
  common.extend({
    type: z.literal('turn_end'),
    outcome: z.enum(['completed', 'interrupted', 'failed']),
    text: z.string().optional().describe('The final reply, or the error'),
    graceMs: z.number().min(0).max(600_000).optional().describe('Counts only if nothing follows this soon'),
  }),
  common
    .extend({ type: z.literal('retry'), text: z.string().default('') })
    .describe('A model call is retried'),
  common.extend({
    type: z.literal('work_start'),
    workId: idSchema,
    kind: z.enum(['subagent', 'job']),
    text: z.string().default(''),
  }),
  common.extend({ type: z.literal('work_end'), workId: idSchema }),
  common.extend({ type: z.literal('todos'), items: listOf(todoSchema) }),
  common.extend({ type: z.literal('meta'), ...metaSchema.shape }),
  common
    .extend({
      type: z.literal('client'),
      state: z.enum(['busy', 'waiting', 'idle', 'gone']),
      waitingFor: askKindSchema.optional(),
    })
    .describe("What the client's process says of itself"),
  common.extend({ type: z.literal('context_reset') }),
  common.extend({ type: z.literal('session_end') }),
]);

export type ThreadEvent = z.infer<typeof eventSchema>;
export type EventOf<Type extends ThreadEvent['type']> = Extract<ThreadEvent, { type: Type }>;
export type StoredEvent = ThreadEvent & { seq: number };
export type AskKind = z.infer<typeof askKindSchema>;
export type Choice = z.infer<typeof choiceSchema>;
export type Question = z.infer<typeof questionSchema>;
export type Todo = z.infer<typeof todoSchema>;
export type ThreadMeta = z.infer<typeof metaSchema>;
export type TurnOutcome = EventOf<'turn_end'>['outcome'];

export function sourceOf(threadId: string): string {
  return threadId.slice(0, threadId.indexOf(':'));
}
