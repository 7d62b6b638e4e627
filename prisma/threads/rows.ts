import { sourceOf, type StoredEvent, type ThreadEvent } from '#domain/events.ts';
import { emptyFacts, type Facts } from '#domain/facts/facts.ts';
import { type Reason, REASONS } from '#domain/status/reasons.ts';
import type { ThreadRecord } from '#domain/thread-record.ts';
import { projectOf, titleOf } from '#domain/thread-view.ts';
import type { Tick } from '#domain/tick.ts';
import { toIso } from '#domain/time.ts';
import type * as Rows from '../generated/sqlite/client.ts';

const EMPTY_PARTS = Object.entries(emptyFacts());

const fits = (value: unknown, empty: unknown): boolean =>
  typeof value === typeof empty &&
  (empty === null || (value !== null && Array.isArray(value) === Array.isArray(empty)));

/** Facts that cannot be read start afresh, so that one damaged row fails no list and no batch. Its events stay. */
function readFacts({ facts: text, revision, title }: Rows.Thread): Facts {
  const afresh = (): Facts => ({ ...emptyFacts(), revision, firstRequest: title });
  try {
    const facts = JSON.parse(text) as Facts;
    const damaged = EMPTY_PARTS.filter(([name, empty]) => !fits(facts[name as keyof Facts], empty));
    for (const [name] of damaged) Object.assign(facts, { [name]: afresh()[name as keyof Facts] });
    return facts;
  } catch {
    return afresh();
  }
}

export function toThreadRecord(row: Rows.Thread): ThreadRecord {
  const {
    source: _source,
    title: _title,
    project: _project,
    status: _status,
    revision: _revision,
    ...kept
  } = row;
  return { ...kept, reason: row.reason as Reason, facts: readFacts(row) };
}

/** The columns beyond the record's own are derived from it, for filtering and sorting. */
export function toThreadRow(record: ThreadRecord): Rows.Thread {
  const { facts } = record;
  return {
    ...record,
    source: sourceOf(record.id),
    title: titleOf(facts).toWellFormed(),
    project: projectOf(facts),
    status: REASONS[record.reason].status,
    revision: facts.revision,
    facts: JSON.stringify(facts),
  };
}

export function toEventRow(
  { threadId, key, type, at, ...body }: ThreadEvent,
  seq: number,
  storedAt: number,
): Omit<Rows.Event, 'id'> {
  return { threadId, seq, key, type, at: Date.parse(at), storedAt, body: JSON.stringify(body) };
}

export function toStoredEvent({ threadId, seq, key, type, at, body }: Rows.Event): StoredEvent {
  return { threadId, seq, key, type, at: toIso(at), ...JSON.parse(body) } as StoredEvent;
}

export function eventText(body: string): string {
  return (JSON.parse(body) as { text?: string }).text ?? '';
}

export function toTickRow(threadId: string, tick: Tick): Rows.Tick {
  const { revision, reason } = tick.decision;
  return {
    threadId,
    revision,
    reason,
    action: tick.plan.action,
    at: tick.plan.at,
    body: JSON.stringify(tick),
  };
}
