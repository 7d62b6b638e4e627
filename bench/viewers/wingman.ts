import type { Health } from '#domain/health.ts';
import type { Thread, ThreadPage } from '#domain/thread.ts';
import type { Wingman } from '#tests/support/wingman.ts';
import { call, followThreads } from '../measure/http.ts';
import { HITS, PAGE, type Viewer } from './viewer.ts';

export function wingmanViewer(wingman: Wingman): Viewer {
  const search = (query: string): Promise<{ hits: unknown[]; unindexed: number }> =>
    call(wingman, `/v1/search?limit=${HITS}&q=${encodeURIComponent(query)}`);
  return {
    start: async () => (await wingman.start()).process?.pid ?? NaN,
    stop: () => wingman.stop(),
    list: async () => (await call<ThreadPage>(wingman, `/v1/threads?limit=${PAGE}`)).total,
    async isImported() {
      const { sources } = await call<Health>(wingman, '/v1/health');
      return (
        sources.some(({ files }) => files > 0) && sources.every(({ files, imported }) => imported === files)
      );
    },
    isIndexed: async () => (await search('')).unindexed === 0,
    search: async (query) => (await search(query)).hits.length,
    lengthOf: async (id) => (await call<Thread>(wingman, `/v1/threads/cc:${id}`)).eventCount,
    follow: (_ids, grew) =>
      followThreads(wingman, ({ id, eventCount }) =>
        grew(id.slice('cc:'.length), eventCount, performance.now()),
      ),
    dispose: () => wingman.dispose(),
  };
}
