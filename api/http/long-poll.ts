import type { Response } from 'express';
import type { Change, ChangeFeed } from '#domain/changes.ts';

export interface LongPoll<Result> {
  waitMs: number;
  wakesOn(change: Change): boolean;
  read(): Promise<Result>;
  isNews(result: Result): boolean;
}

/** Reads again after each change that matters, until there is news, the time is up or the caller has left. */
export async function longPoll<Result>(
  changes: ChangeFeed,
  response: Response,
  poll: LongPoll<Result>,
): Promise<Result> {
  let wake = (): void => {};
  let isOver = false;
  const end = (): void => {
    isOver = true;
    wake();
  };
  const unsubscribe = changes.subscribe(
    (change) => (change.kind === 'gap' || poll.wakesOn(change)) && wake(),
  );
  const timer = setTimeout(end, poll.waitMs);
  response.once('close', end);
  try {
    for (;;) {
      // Armed before the read, so that a change during it is not missed.
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const result = await poll.read();
      if (isOver || poll.isNews(result)) return result;
      await woken;
    }
  } finally {
    clearTimeout(timer);
    unsubscribe();
  }
}
