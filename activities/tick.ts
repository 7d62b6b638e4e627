import { heartbeat } from '@temporalio/activity';
import type { ThreadState } from '#domain/status/state.ts';
import type { Tick } from '#domain/tick.ts';
import { SECOND } from '#domain/time.ts';
import type { MemoryService } from '#memory/memory-service.ts';
import type { ThreadStore } from '#prisma/thread-store.ts';
import type { Notifications } from './notifiers/notifications.ts';

export interface TickActivities {
  /** The time comes along, so that the workflow and the store judge by one clock. */
  loadTick(threadId: string): Promise<{ state: ThreadState | null; now: number }>;
  applyTick(threadId: string, tick: Tick): Promise<{ noticeDueAt: number | null }>;
  notify(threadId: string): Promise<void>;
}

export function createTickActivities(
  threads: ThreadStore,
  notifications: Pick<Notifications, 'plan' | 'send'>,
  memory: Pick<MemoryService, 'rememberOutcome'>,
): TickActivities {
  return {
    loadTick: async (threadId) => ({ state: await threads.getThreadState(threadId), now: Date.now() }),

    async applyTick(threadId, tick) {
      // The tick is marked as applied last, so that a crash before then makes the sweep repeat it.
      const noticeDueAt = await notifications.plan(threadId);
      if (tick.decision.status === 'done') await memory.rememberOutcome(threadId);
      await threads.applyTick(threadId, tick, noticeDueAt);
      return { noticeDueAt };
    },

    async notify(threadId) {
      // Heartbeats let Temporal retry within seconds when this process dies mid-send.
      const beating = setInterval(heartbeat, 2 * SECOND);
      await notifications.send(threadId).finally(() => clearInterval(beating));
    },
  };
}
