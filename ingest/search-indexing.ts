import { setImmediate as yieldTurn } from 'node:timers/promises';
import { SECOND } from '#domain/time.ts';
import type { ThreadStore } from '#prisma/thread-store.ts';
import type { Chore } from './repeat.ts';

async function isImporting(threads: ThreadStore): Promise<boolean> {
  return (await threads.listHealth('source')).some(({ imported, files }) => imported < files);
}

/** How many rounds indexing stands back for an import, so that an import that never ends cannot stop it. */
const PATIENCE = 60;

export function searchIndexing(threads: ThreadStore): Chore {
  let rounds = 0;
  return {
    name: 'Search indexing',
    every: SECOND,
    async run(signal) {
      rounds += 1;
      if (rounds === 1 || (rounds < PATIENCE && (await isImporting(threads)))) return;
      while (!signal.aborted && (await threads.indexText()) > 0) await yieldTurn();
    },
  };
}
