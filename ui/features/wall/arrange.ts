import { type Status, STATUSES } from '#domain/status/reasons.ts';
import type { Thread } from '#domain/thread.ts';

/** The ids in each group, in the order shown. */
export type Arrangement = Record<Status, string[]>;

/** Open threads go by when they entered their status, so that tool chatter never reorders them. */
function rank({ status, statusSince, updatedAt, ask }: Thread): number {
  if (status === 'done' || status === 'idle') return -Date.parse(updatedAt);
  return Date.parse(ask?.at ?? statusSince);
}

/** Pinned threads first; then the longest open, or the latest to have ended. */
export function arrange(threads: Iterable<Thread>): Arrangement {
  const sorted = [...threads].sort(
    (a, b) => Number(b.pinned) - Number(a.pinned) || rank(a) - rank(b) || a.id.localeCompare(b.id),
  );
  const idsOf = (status: Status): string[] =>
    sorted.filter((thread) => thread.status === status).map(({ id }) => id);
  return Object.fromEntries(STATUSES.map((status) => [status, idsOf(status)])) as Arrangement;
}
