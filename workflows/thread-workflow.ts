import { condition, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import { prefetchSignal, ringSignal, type ThreadWorkflowInput } from './messages.ts';
import { startPrefetch } from './prefetch-workflow.ts';
import { ThreadRun } from './thread-run.ts';

/** Watches one thread. It ticks when it is rung or a deadline passes, and completes after a long rest. */
export async function threadWorkflow({ threadId, prefetchId }: ThreadWorkflowInput): Promise<void> {
  const run = new ThreadRun();
  const hasWork = (): boolean => run.rung || prefetchId !== undefined;

  setHandler(ringSignal, () => void (run.rung = true), { description: 'The store holds something new' });
  setHandler(prefetchSignal, (id) => void (prefetchId = id), { description: 'Prefetch memories' });

  for (;;) {
    if (prefetchId !== undefined) {
      const requestId = prefetchId;
      prefetchId = undefined;
      await startPrefetch(threadId, requestId);
    }
    await run.tick(threadId);

    const { continueAsNewSuggested, historyLength } = workflowInfo();
    if ((continueAsNewSuggested || historyLength >= run.policy.historyLength) && run.effects === 0) {
      // A ring in flight is not lost: the next run begins with a tick.
      return continueAsNew<typeof threadWorkflow>({ threadId, prefetchId });
    }
    if (hasWork()) continue;

    const resting = run.dueIn === null;
    const summary = resting ? 'Rest until rung' : 'Wait for a ring or the next deadline';
    await condition(hasWork, run.dueIn ?? run.policy.rest, { summary });
    if (resting && !hasWork() && run.effects === 0) return;
  }
}
