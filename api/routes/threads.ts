import { z } from 'zod';
import { timeSchema } from '#domain/events.ts';
import { LIMITS } from '#domain/limits.ts';
import { statusSchema, threadFlagsSchema, threadSchema } from '#domain/thread.ts';
import type { ApiContext } from '../context.ts';
import { threadNotFound } from '../http/api-error.ts';
import { type Route, route } from '../http/route.ts';
import { limitOf, threadParams } from '../http/schemas.ts';

const TICKS_SHOWN = 500;

const listQuery = z.object({
  status: z
    .string()
    .transform((list) => list.split(','))
    .pipe(z.array(statusSchema))
    .optional()
    .describe('One status, or several with commas between'),
  source: z.string().optional(),
  project: z.string().optional(),
  archived: z.stringbool().optional(),
  pinned: z.stringbool().optional(),
  since: timeSchema.transform(Date.parse).optional().describe('Only threads with activity after this time'),
  q: z.string().max(500).optional().describe('Words, or their beginnings, in the title or the conversation'),
  limit: limitOf(LIMITS.threadsPerPage, 50),
  cursor: z
    .string()
    .regex(/^-?\d+_[\w-]+$/, 'must be the nextCursor of an earlier answer')
    .optional(),
});

export default function threadRoutes({ stores: { threads } }: ApiContext): Route[] {
  return [
    route({
      method: 'get',
      path: '/v1/threads',
      summary: 'List threads, the most recently active first',
      query: listQuery,
      answer: z.object({
        threads: z.array(threadSchema),
        total: z.number(),
        nextCursor: z.string().nullable(),
      }),
      async handle({ query: { status, limit, cursor, ...filter } }) {
        if (filter.q) await threads.indexText();
        return threads.listThreads({ ...filter, statuses: status }, { limit, cursor });
      },
    }),
    route({
      method: 'get',
      path: '/v1/thread-counts',
      summary: 'Count the threads that are not archived, by source, project and status',
      handle: async () => ({ counts: await threads.countThreads() }),
    }),
    route({
      method: 'get',
      path: '/v1/threads/:id',
      summary: 'Get a thread',
      params: threadParams,
      answer: threadSchema,
      handle: async ({ params }) => (await threads.getThread(params.id)) ?? Promise.reject(threadNotFound()),
    }),
    route({
      method: 'patch',
      path: '/v1/threads/:id',
      summary: 'Pin, mute or archive a thread, or mark it as seen',
      params: threadParams,
      body: threadFlagsSchema.extend({ seen: z.boolean() }).partial(),
      answer: threadSchema,
      handle: async ({ params, body }) =>
        (await threads.markThread(params.id, body)) ?? Promise.reject(threadNotFound()),
    }),
    route({
      method: 'delete',
      path: '/v1/threads/:id',
      summary: 'Delete a thread for good, with its summaries and memories',
      params: threadParams,
      handle: async ({ params }) =>
        (await threads.deleteThread(params.id)) ? {} : Promise.reject(threadNotFound()),
    }),
    route({
      method: 'get',
      path: '/v1/threads/:id/ticks',
      summary: `What each of the last ${TICKS_SHOWN} ticks saw, planned and decided, oldest first`,
      params: threadParams,
      async handle({ params }) {
        if (!(await threads.getThread(params.id))) throw threadNotFound();
        return { ticks: await threads.listTicks(params.id, TICKS_SHOWN) };
      },
    }),
  ];
}
