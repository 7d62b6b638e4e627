import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { Settings } from '#domain/settings/settings.ts';
import { HOUR } from '#domain/time.ts';
import type { ThreadStore } from '#prisma/thread-store.ts';
import type { Chore } from './repeat.ts';

export function retention(threads: ThreadStore, { upkeep }: Settings): Chore {
  return {
    name: 'Retention',
    every: HOUR,
    async run(signal) {
      while (!signal.aborted && (await threads.prune(upkeep.keep))) await yieldTurn();
    },
  };
}
