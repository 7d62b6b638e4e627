import type { MessagePort } from 'node:worker_threads';
import type { Sink } from '#ingest/ingest.ts';
import type { Watching } from '#ingest/watch-sources.ts';
import type { MemoryService } from '#memory/memory-service.ts';
import type { Stores } from '#prisma/stores.ts';
import { lazyObject } from './link.ts';
import type { ThreadSetup } from './roles.ts';

/**
 * A process has up to five threads. `main` serves HTTP and never waits on the database. `sources` reads the agents'
 * files. `writer` owns every write. `reader` runs queries and recall. `temporal` rings workflows and runs the worker.
 */
export type ThreadName = 'main' | 'sources' | 'writer' | 'reader' | 'temporal';

export interface ThreadData extends ThreadSetup {
  /** One end of a channel to each other thread. */
  ports: Record<ThreadName, MessagePort>;
}

export interface Lifecycle {
  stop(): Promise<void>;
}

export interface WriterServices extends Stores {
  ingest: Sink;
  /** For events that their sender has already cleaned. */
  storage: Sink;
  /** `started` resolves once the database is migrated. */
  lifecycle: Lifecycle & { started(): Promise<void> };
}

export interface SourcesServices {
  watching: Pick<Watching, 'untilImported'> & { listFolders(): Promise<Watching['folders']> };
  lifecycle: Lifecycle;
}

export interface ReaderServices extends Stores {
  memory: MemoryService;
  lifecycle: Lifecycle;
}

export interface TemporalServices {
  ringer: {
    ring(threadId: string, revision: number): Promise<void>;
    queuePrefetch(threadId: string, requestId: string): Promise<void>;
  };
  lifecycle: Lifecycle;
}

const READ_VERB = /^(get|list|count|search)/;

/** Stores that send each verb to the reader or the writer, as its name says. */
export function routeStores(reader: Stores, writer: Stores): Stores {
  return lazyObject((store) =>
    lazyObject((verb) => Reflect.get((READ_VERB.test(verb) ? reader : writer)[store as keyof Stores], verb)),
  );
}
