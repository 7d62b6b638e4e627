import type { ActivityParts } from './parts.ts';

/** The message and the matches stay in the store; only the request's id enters Temporal. */
export interface PrefetchActivities {
  /** False if the request has been replaced or has expired. */
  searchAhead(requestId: string): Promise<boolean>;
  dropPrefetch(requestId: string): Promise<void>;
}

export function createPrefetchActivities({ memory, stores }: ActivityParts): PrefetchActivities {
  return {
    searchAhead: (requestId) => memory.searchAhead(requestId),
    dropPrefetch: (requestId) => stores.memories.closePrefetch(requestId),
  };
}
