import { expect, test } from 'vitest';
import type { Thread } from '#domain/thread.ts';
import { threadWith } from '#tests/support/threads.ts';
import { selectThreads } from './select.ts';

const at = (hour: number) => `2027-01-02T0${hour}:00:00.000Z`;
const page = (threads: Thread[], nextCursor: string | null = null) => [{ threads, total: 9, nextCursor }];
const ids = (threads: Thread[]) => threads.map(({ id }) => id);

test('the newer copy wins, whichever way it came', () => {
  const working = threadWith({ version: 2 });
  expect(
    selectThreads(page([working]), [threadWith({ version: 3, status: 'done' })], { status: 'active' }),
  ).toEqual([]);
  expect(
    selectThreads(page([working]), [threadWith({ version: 1, status: 'done' })], { status: 'active' }),
  ).toEqual([working]);
});

test('a streamed thread joins only the lists whose filter it fits', () => {
  const changed = [
    threadWith({ id: 'fits', project: 'shop' }),
    threadWith({ id: 'elsewhere', project: 'docs' }),
    threadWith({ id: 'archived', project: 'shop', archived: true }),
    threadWith({ id: 'superseded', project: 'shop', reasonCode: 'superseded' }),
  ];
  expect(ids(selectThreads(page([]), changed, { project: 'shop', archived: false }))).toEqual(['fits']);
});

test('a thread older than the pages read waits for its own page', () => {
  const fetched = [threadWith({ id: 'fetched', updatedAt: at(5) })];
  const changed = [
    threadWith({ id: 'older', updatedAt: at(1) }),
    threadWith({ id: 'newer', updatedAt: at(9) }),
  ];
  expect(ids(selectThreads(page(fetched, 'more'), changed, {}))).toEqual(['newer', 'fetched']);
  expect(ids(selectThreads(page(fetched), changed, {}))).toEqual(['newer', 'fetched', 'older']);
});
