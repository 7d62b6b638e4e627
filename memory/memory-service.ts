import type { Log } from '#domain/log.ts';
import type { Settings } from '#domain/settings/settings.ts';
import type { Stores } from '#prisma/stores.ts';

/** Runs on the reader's thread and is called from others, so each method is async and deals in plain data. */
export interface MemoryService {
  /** Keeps a finished thread's outcome as a memory. Repeating it changes nothing. */
  rememberOutcome(threadId: string): Promise<void>;
  close(): Promise<void>;
}

export function createMemoryService(_parts: { stores: Stores; settings: Settings; log: Log }): MemoryService {
  return { rememberOutcome: async () => {}, close: async () => {} };
}
