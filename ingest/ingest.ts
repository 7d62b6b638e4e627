import type { Batch, Cursor } from '#domain/batch.ts';
import { cleanEvent } from '#domain/clean-event.ts';
import type { SourceHealth } from '#domain/health.ts';
import type { ThreadStore } from '#prisma/thread-store.ts';

/** Where sources write: ingest in this process, or another machine's API. */
export interface Sink {
  /** Resolves once the batch is stored, with the number of events that were new. */
  write(batch: Batch): Promise<number>;
  listCursors(prefix: string): Promise<Cursor[]>;
  report(health: SourceHealth): Promise<void>;
}

export function createIngest(threads: ThreadStore): Sink {
  return {
    write({ events, cursors }) {
      const now = Date.now();
      return threads.recordEvents({ events: events.map((event) => cleanEvent(event, now)), cursors });
    },
    listCursors: (prefix) => threads.listCursors(prefix),
    report: (health) => threads.reportHealth('source', `${health.machine}/${health.label}`, health),
  };
}
