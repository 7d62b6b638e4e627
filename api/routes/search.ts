import { z } from 'zod';
import { LIMITS } from '#domain/limits.ts';
import { threadSchema } from '#domain/thread.ts';
import type { ApiContext } from '../context.ts';
import { type Route, route } from '../http/route.ts';
import { limitOf } from '../http/schemas.ts';

export default function searchRoutes({ stores: { threads } }: ApiContext): Route[] {
  return [
    route({
      method: 'get',
      path: '/v1/search',
      summary: 'Search titles and conversations; one hit a thread',
      query: z.object({
        q: z.string().max(500),
        source: z.string().optional(),
        project: z.string().optional(),
        limit: limitOf(LIMITS.threadsPerPage, 30),
      }),
      answer: z.object({
        hits: z.array(z.object({ thread: threadSchema, seq: z.number().nullable(), snippet: z.string() })),
        unindexed: z.number().describe('Threads that the index has yet to catch up with'),
      }),
      async handle({ query: { q, limit, ...filter } }) {
        // What was said a moment ago should be found.
        const unindexed = await threads.indexText();
        return { hits: await threads.searchThreads(q, filter, limit), unindexed };
      },
    }),
  ];
}
