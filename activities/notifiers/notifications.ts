import type { ActivityParts } from '../parts.ts';

export interface Notifications {
  /** Writes down the notices that the thread is owed now, and says when the next must be sent. Runs in every tick. */
  plan(threadId: string): Promise<number | null>;
  /** Sends those that are due. A tick follows it, and plans again. */
  send(threadId: string): Promise<void>;
  close(): Promise<void>;
}

export function createNotifications(_parts: ActivityParts): Notifications {
  return { plan: async () => null, send: async () => {}, close: async () => {} };
}
