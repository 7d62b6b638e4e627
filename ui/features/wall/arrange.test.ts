import { expect, test } from 'vitest';
import { threadWith } from '#tests/support/threads.ts';
import { arrange } from './arrange.ts';

const at = (hour: number) => `2027-01-02T0${hour}:00:00.000Z`;

test('the longest wait is first, whatever has happened in a thread since', () => {
  const recent = threadWith({ id: 'recent', status: 'waiting', statusSince: at(3), updatedAt: at(3) });
  for (const updatedAt of [at(1), at(9)]) {
    const long = threadWith({ id: 'long', status: 'waiting', statusSince: at(1), updatedAt });
    expect(arrange([recent, long]).waiting).toEqual(['long', 'recent']);
  }
});

test('what finished last is first, after what is pinned', () => {
  const done = (id: string, hour: number, pinned = false) =>
    threadWith({ id, status: 'done', updatedAt: at(hour), pinned });
  expect(arrange([done('early', 2), done('late', 3), done('pinned', 1, true)]).done).toEqual([
    'pinned',
    'late',
    'early',
  ]);
});
