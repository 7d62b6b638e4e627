import type { SummarizerHealth } from '#domain/health.ts';
import type { Summary } from '#domain/summary.ts';
import type { SummaryInput } from '#prisma/threads/summaries.ts';

export type Fallback = NonNullable<SummarizerHealth['fallback']>;

/** Always gives a summary: one that cannot reach its model gives the local one, and says why. */
export type Summarizer = (
  threadId: string,
  input: SummaryInput,
  signal: AbortSignal,
) => Promise<{ summary: Summary; fallback?: Fallback }>;
