import { type Client, WorkflowNotFoundError } from '@temporalio/client';
import { type ReplayResult, Worker } from '@temporalio/worker';

export interface RecordedRun {
  workflowId: string;
  history: unknown;
}

/** The thread's latest run and those that it continued from, oldest first, as far as Temporal still has them. */
export async function fetchRuns(client: Client, workflowId: string): Promise<RecordedRun[]> {
  const runs: RecordedRun[] = [];
  let runId: string | undefined;
  try {
    do {
      const handle = client.workflow.getHandle(workflowId, runId);
      // Unlike `fetchHistory`, this names a missing run as such.
      await handle.describe();
      const history = await handle.fetchHistory();
      runs.unshift({ workflowId, history });
      runId =
        history.events?.[0]?.workflowExecutionStartedEventAttributes?.continuedExecutionRunId || undefined;
    } while (runId);
  } catch (error) {
    if (!(error instanceof WorkflowNotFoundError)) throw error;
  }
  return runs;
}

/** Runs today's workflow code through these histories. A result has an `error` if the code now decides otherwise. */
export async function replayHistories(runs: RecordedRun[], bundlePath: string): Promise<ReplayResult[]> {
  const results: ReplayResult[] = [];
  for await (const result of Worker.runReplayHistories({ workflowBundle: { codePath: bundlePath } }, runs)) {
    results.push(result);
  }
  return results;
}
