import type { Log } from '#domain/log.ts';
import type { Environment } from '#domain/settings/settings.ts';
import type { Sink } from './ingest.ts';

export interface Watching {
  /** What is watched, for the start-up message. */
  folders: { label: string; path: string }[];
  stop(): Promise<void>;
}

/** Starts every source. It returns at once; the import goes on behind. */
export function watchSources(_parts: { sink: Sink; environment: Environment; log: Log }): Watching {
  return { folders: [], stop: async () => {} };
}
