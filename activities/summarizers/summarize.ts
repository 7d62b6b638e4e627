import type { Verdict } from '#domain/summary.ts';
import type { ActivityParts } from '../parts.ts';

export interface SummarizeResult {
  summaryId: string;
  verdict: Verdict;
  revision: number;
}

export interface SummaryActivities {
  /** Stores a new summary. Null when the thread is gone. */
  summarize(threadId: string): Promise<SummarizeResult | null>;
}

export async function createSummaryActivities(_parts: ActivityParts): Promise<SummaryActivities> {
  return { summarize: async () => null };
}
