import { OUTCOME_CATEGORY } from '#domain/memory.ts';
import { REASONS } from '#domain/status/reasons.ts';
import { cut } from '#domain/text/cut.ts';
import type { ThreadRecord } from '#domain/thread-record.ts';
import { viewOf } from '#domain/thread-view.ts';
import type { Outcome } from '#prisma/memories/outcomes.ts';
import type { Stores } from '#prisma/stores.ts';
import { digestOf, memoryDraft } from './drafts.ts';

const THREADS_PER_BATCH = 50;
const PART_LENGTH = 600;

function outcomeOf(record: ThreadRecord): Outcome {
  const { id, facts, updatedAt } = record;
  const { title, project, summary, milestones, changes, scope } = viewOf(record, updatedAt);
  const parts = [
    project ? `${title} (${project})` : title,
    facts.request !== title && facts.request && `Asked: ${facts.request}`,
    summary && `Outcome: ${summary}`,
    milestones.length > 0 && `Milestones: ${milestones.map(({ text }) => text).join('; ')}`,
    changes.length > 0 && `Changed: ${changes.join(', ')}`,
  ];
  const draft = memoryDraft({
    id: `outcome-${digestOf(id)}-${facts.episode}`,
    text: parts.flatMap((part) => (part ? cut(part, PART_LENGTH) : [])).join('\n'),
    category: OUTCOME_CATEGORY,
    threadId: id,
  });
  return { threadId: id, threadUpdatedAt: updatedAt, scope, draft: draft && { ...draft, at: updatedAt } };
}

/** Keeps what each of these threads came to, one memory for each request, if the thread is finished. */
export async function rememberOutcomes({ threads, memories }: Stores, threadIds: string[]): Promise<void> {
  const records = await Promise.all(threadIds.map((id) => threads.getThreadRecord(id)));
  const finished = records
    .filter((record) => record !== null)
    .filter(({ reason }) => REASONS[reason].status === 'done');
  const marks = await memories.listOutcomeMarks(threadIds);
  const outcomes = finished
    .map(outcomeOf)
    .filter(
      ({ threadId, threadUpdatedAt, draft }) =>
        !marks.some(
          (mark) =>
            mark.threadId === threadId &&
            mark.threadUpdatedAt === threadUpdatedAt &&
            mark.fingerprint === (draft?.fingerprint ?? ''),
        ),
    );
  if (outcomes.length > 0) await memories.saveOutcomes(outcomes);
}

/** For threads that no workflow ticks for: imported history, or any while Temporal is down. True if more may wait. */
export async function catchUpOutcomes(stores: Stores): Promise<boolean> {
  const threadIds = await stores.memories.listUnrememberedThreads(THREADS_PER_BATCH);
  if (threadIds.length > 0) await rememberOutcomes(stores, threadIds);
  return threadIds.length === THREADS_PER_BATCH;
}
