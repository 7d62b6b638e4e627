import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '#domain/time.ts';

const LONGEST_WAIT = 5 * MINUTE;

export function percentile(values: number[], rank: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1] ?? NaN;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs `work` so many times, one after the other, and gives what each run gave. */
export async function collect<Result>(
  count: number,
  work: (index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < count) results.push(await work(results.length));
  return results;
}

export function sample(count: number, work: (index: number) => Promise<unknown>): Promise<number[]> {
  return collect(count, (index) => timed(() => work(index)));
}

/** Whether `isTrue` came to hold in time. */
export async function within(
  time: number,
  isTrue: () => boolean | Promise<boolean>,
  every = 25,
): Promise<boolean> {
  for (const giveUpAt = performance.now() + time; performance.now() < giveUpAt; await sleep(every))
    if (await isTrue()) return true;
  return false;
}

export async function until(isTrue: () => boolean | Promise<boolean>, every?: number): Promise<void> {
  if (!(await within(LONGEST_WAIT, isTrue, every)))
    throw new Error(`Gave up waiting for ${isTrue.toString()}`);
}

/** Calls `act` on a fixed schedule. It never waits for the product, so a slow one gets no lighter load. */
export async function paced(perSecond: number, seconds: number, act: (index: number) => void): Promise<void> {
  const start = performance.now();
  for (let index = 0; index < perSecond * seconds; index += 1) {
    const wait = start + (index * 1000) / perSecond - performance.now();
    if (wait > 0) await sleep(wait);
    act(index);
  }
}
