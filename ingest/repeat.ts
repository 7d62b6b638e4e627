import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '#domain/errors.ts';
import type { Log } from '#domain/log.ts';

export interface Chore {
  name: string;
  /** The pause after each run, in ms. */
  every: number;
  run(signal: AbortSignal): Promise<void>;
}

/** Runs a chore now and again until `signal` aborts. Runs never overlap, and a failed one is only logged. */
export async function repeat(chore: Chore, signal: AbortSignal, log: Log): Promise<void> {
  while (!signal.aborted) {
    await chore
      .run(signal)
      .catch((error: unknown) => log.warn({ error: messageOf(error) }, `${chore.name} failed`));
    await sleep(chore.every, undefined, { signal }).catch(() => {});
  }
}
