import { MEMORY_LIMITS, type Recalled } from '#domain/memory.ts';
import { MINUTE, SECOND, toIso } from '#domain/time.ts';
import { Author } from '../inputs/author.ts';
import { Random } from '../inputs/random.ts';
import { call } from '../measure/http.ts';
import { percentile, sample, timed } from '../measure/timing.ts';
import { type Run, startWingman } from '../run.ts';

const SCOPE = 'person';
const MEMORIES_PER_THREAD = 20;
const QUESTIONS = 200;

const authorOf = (seed: number): Author => new Author(new Random(seed));

function memoriesOf(count: number): object[] {
  return Array.from({ length: count }, (_, index) => ({
    text: authorOf(index).paragraph(3),
    speaker: index % 2 === 0 ? 'user' : 'assistant',
    at: toIso(Date.now() - (count - index) * MINUTE),
    threadId: `hermes:${Math.floor(index / MEMORIES_PER_THREAD)}`,
  }));
}

/** 10,000 or 100,000 memories in one scope, with no embedding model. */
export async function memory(run: Run): Promise<void> {
  const wingman = await startWingman(run);
  const memories = memoriesOf(10_000 * run.scale);
  const batch = MEMORY_LIMITS.memoriesPerRequest;
  const writing = await timed(() =>
    sample(memories.length / batch, (index) =>
      call(wingman, '/v1/memories', {
        scope: SCOPE,
        memories: memories.slice(index * batch, (index + 1) * batch),
      }),
    ),
  );
  run.record({ name: 'memories written', value: (memories.length * SECOND) / writing, unit: 'a second' });

  let seed = memories.length;
  const question = (): object => ({ scope: SCOPE, query: authorOf((seed += 1)).sentence() });
  const recall = (): Promise<Recalled> => call(wingman, '/v1/memory/recall', question());
  const prefetch = (index: number): Promise<unknown> =>
    call(wingman, '/v1/memory/prefetch', { ...question(), threadId: `hermes:new-${index % 20}` });
  await wingman.stop();
  await wingman.start();
  run.record({ name: 'first recall after a start', value: await timed(recall) });
  await wingman.untilTemporalIsUp();
  if ((await recall()).memories.length === 0) throw new Error('Nothing was recalled');
  run.record({ name: 'recall, p95', value: percentile(await sample(QUESTIONS, recall), 95) });
  run.record({ name: 'prefetch, p95', value: percentile(await sample(QUESTIONS, prefetch), 95), target: 25 });
}
