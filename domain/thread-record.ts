import { emptyFacts, type Facts } from './facts/facts.ts';
import type { Reason } from './status/reasons.ts';
import type { ThreadFlags } from './thread.ts';

/** A thread as the store keeps it. */
export interface ThreadRecord extends ThreadFlags {
  id: string;
  facts: Facts;
  reason: Reason;
  statusSince: number;
  /** The last revision that the thread's workflow has ticked on. */
  appliedRevision: number;
  /** When the status may change, or a summary fall due, with no new event. */
  dueAt: number | null;
  noticeDueAt: number | null;
  seenAt: number;
  eventCount: number;
  updatedAt: number;
  version: number;
}

export function newThreadRecord(id: string): ThreadRecord {
  return {
    id,
    facts: emptyFacts(),
    reason: 'nothing_asked',
    statusSince: 0,
    appliedRevision: 0,
    dueAt: null,
    noticeDueAt: null,
    pinned: false,
    muted: false,
    archived: false,
    seenAt: 0,
    eventCount: 0,
    updatedAt: 0,
    version: 0,
  };
}
