import type { Sleep } from '#domain/status/state.ts';
import { SECOND } from '#domain/time.ts';

const PULSE = 5 * SECOND;
const GAP_THAT_MEANS_SLEEP = 30 * SECOND;

/** Notices a sleep or a clock jump as a gap in its own pulse. Returns the function that gives the last one. */
export function watchForSleep(): () => Sleep | null {
  let pulsedAt = Date.now();
  let last: Sleep | null = null;
  // Asking takes the pulse too, since a deadline may fire on waking before the interval does.
  function lastSleep(): Sleep | null {
    const now = Date.now();
    if (now - pulsedAt > GAP_THAT_MEANS_SLEEP) last = { from: pulsedAt, to: now };
    pulsedAt = now;
    return last;
  }
  setInterval(lastSleep, PULSE).unref();
  return lastSleep;
}
