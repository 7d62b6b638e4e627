import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { Settings } from '#domain/settings/settings.ts';
import { HOUR } from '#domain/time.ts';
import type { Stores } from '#prisma/stores.ts';
import type { Chore } from './repeat.ts';

export function retention({ threads, memories }: Stores, { upkeep }: Settings): Chore {
  return {
    name: 'Retention',
    every: HOUR,
    async run(signal) {
      while (!signal.aborted && (await threads.prune(upkeep.keep))) await yieldTurn();
      await memories.prunePrefetches(Date.now());
    },
  };
}
