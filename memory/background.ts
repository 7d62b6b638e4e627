import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '#domain/errors.ts';
import type { Log } from '#domain/log.ts';

export interface Backlog {
  name: string;
  /** Does a little. True if more is waiting. */
  step(): Promise<boolean>;
  /** The pause in ms after a step when more is waiting, and when nothing is. */
  breath: number;
  rest: number;
}

/** Works a backlog off in small steps until `signal` aborts. A failed step is only logged. */
export async function workOff(backlog: Backlog, signal: AbortSignal, log: Log): Promise<void> {
  while (!signal.aborted) {
    const more = await backlog.step().catch((error: unknown) => {
      log.warn({ error: messageOf(error) }, `${backlog.name} failed`);
      return false;
    });
    await sleep(more ? backlog.breath : backlog.rest, undefined, { signal }).catch(() => {});
  }
}
