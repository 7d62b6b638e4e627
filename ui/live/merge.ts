import type { Thread } from '#domain/thread.ts';

/** The newest copy of each thread. */
export function newestCopies(...lists: Iterable<Thread>[]): Map<string, Thread> {
  const newest = new Map<string, Thread>();
  for (const list of lists) {
    for (const thread of list) {
      if (thread.version >= (newest.get(thread.id)?.version ?? 0)) newest.set(thread.id, thread);
    }
  }
  return newest;
}
