import type { ThreadStore } from '#prisma/thread-store.ts';
import type { Chore } from './repeat.ts';

export function searchIndexing(_threads: ThreadStore): Chore {
  return { name: 'Search indexing', every: 60_000, run: async () => {} };
}
