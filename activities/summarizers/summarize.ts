import { cancellationSignal } from '@temporalio/activity';
import type { ActivityParts } from '../parts.ts';
import { createSummaries, type SummarizeResult } from './summaries.ts';

export interface SummaryActivities {
  /** Stores a new summary. Null when the thread is gone. */
  summarize(threadId: string): Promise<SummarizeResult | null>;
}

export async function createSummaryActivities(parts: ActivityParts): Promise<SummaryActivities> {
  const summarize = await createSummaries(parts);
  return { summarize: (threadId) => summarize(threadId, cancellationSignal()) };
}
