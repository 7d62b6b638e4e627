// Scores recall through the built product's API: npx tsx bench/accuracy/memory.ts DATA_FOLDER [SPLIT] [SET…]
// WINGMAN_EMBEDDINGS* settings are passed on. For a local model, WINGMAN_HOME names the home that it is installed in.
import { readFileSync, symlinkSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Prefetched, Recalled, ScopeSummary } from '#domain/memory.ts';
import { oneLine } from '#domain/text/cut.ts';
import installTemporal from '#tests/support/install-temporal.ts';
import { Wingman } from '#tests/support/wingman.ts';

interface Row {
  id: string;
  conversation: string;
  speaker: string | null;
  date: string | null;
  text: string;
}

interface Question {
  conversation: string;
  question: string;
  evidence: string[];
  category: number | string;
}

/** LoCoMo's false-premise questions have no right memory. */
const ADVERSARIAL = 5;
const FOLLOW_UPS = ['and why?', '那怎么修', 'tell me more'];
const CACHE_SAMPLE = 60;

const [folder, split = 'dev', ...chosen] = process.argv.slice(2);
if (!folder) throw new Error('Name the data folder: npx tsx bench/accuracy/memory.ts DATA_FOLDER');
const sets = chosen.length > 0 ? chosen : ['locomo', 'madial-zh', 'xquad-zh', 'xquad-de'];

function read<Line>(set: string, kind: string): Line[] {
  const text = readFileSync(join(folder ?? '', set, `${split}.${kind}.jsonl`), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Line);
}

const mean = (values: number[]): number =>
  Number(((100 * values.reduce((a, b) => a + b, 0)) / values.length).toFixed(1));
const shareOf = ({ evidence }: Question, has: (id: string) => boolean): number =>
  evidence.filter(has).length / evidence.length;
const scopeOf = (set: string, { conversation }: Row | Question): string => `${set}/${conversation}`;

async function store(wingman: Wingman, set: string, rows: Row[]): Promise<void> {
  for (const scope of new Set(rows.map((row) => scopeOf(set, row)))) {
    const memories = rows
      .filter((row) => scopeOf(set, row) === scope)
      // Only LoCoMo's memories are turns of a session, as in `conv-26/D3:7`.
      .map(({ id, text, speaker, date }) => ({
        id,
        text,
        speaker,
        at: date,
        threadId: /^(.+\/D\d+):\d+$/.exec(id)?.[1],
      }));
    await wingman.call('POST', '/v1/memories', { scope, memories });
  }
  const scopes = async (): Promise<ScopeSummary[]> => (await wingman.get('/v1/memory/scopes')).scopes;
  while ((await scopes()).some(({ unembedded }) => unembedded > 0)) await sleep(500);
}

async function score(wingman: Wingman, set: string): Promise<Record<string, number>> {
  const rows = read<Row>(set, 'memories');
  const questions = read<Question>(set, 'questions').filter(({ category }) => category !== ADVERSARIAL);
  const texts = new Map(rows.map(({ id, text }) => [id, text]));
  await store(wingman, set, rows);

  /** A long memory is shown in part, so any stretch of it in the block counts. */
  async function injected(
    question: Question,
    query: string,
    threadId = `bench:${crypto.randomUUID()}`,
  ): Promise<number> {
    const { context }: Prefetched = await wingman.call('POST', '/v1/memory/prefetch', {
      scope: scopeOf(set, question),
      threadId,
      query,
    });
    const starts = context
      .split('\n')
      .slice(1)
      .map((line) => line.replace(/^ {2}\[.+?\]\[.+?\] (… )?| \([^()]+\)$/g, '').slice(0, 60));
    return shareOf(question, (id) =>
      starts.some((start) => oneLine(texts.get(id) ?? '', 10_000).includes(start)),
    );
  }

  /** What `query` is handed for `question`, in the turn after `before` was queued. */
  async function afterQueuing(
    pairs: { question: Question; before: string; query: string }[],
  ): Promise<number> {
    const turns = pairs.map((pair) => ({ ...pair, threadId: `bench:${crypto.randomUUID()}` }));
    for (const { question, before, threadId } of turns) {
      await wingman.call('POST', '/v1/memory/queue-prefetch', {
        scope: scopeOf(set, question),
        threadId,
        query: before,
      });
      await sleep(100);
    }
    await sleep(5000);
    return mean(await inTurn(turns, ({ question, query, threadId }) => injected(question, query, threadId)));
  }

  const recalled = await inTurn(questions, async (question) => {
    const body = { scope: scopeOf(set, question), query: question.question, limit: 10 };
    const { memories }: Recalled = await wingman.call('POST', '/v1/memory/recall', body);
    return (k: number) => shareOf(question, (id) => memories.slice(0, k).some((memory) => memory.id === id));
  });

  const step = Math.ceil(questions.length / CACHE_SAMPLE);
  const sample = questions.filter((_, index) => index % step === 0);
  const followUps = sample.map((question, index) => ({
    question,
    before: question.question,
    query: FOLLOW_UPS[index % FOLLOW_UPS.length] ?? '',
  }));
  const changes = sample.map((question, index) => ({
    question,
    before: sample.at(index - 2)?.question ?? '',
    query: question.question,
  }));
  const alone = async (pairs: typeof changes): Promise<number> =>
    mean(await inTurn(pairs, ({ question, query }) => injected(question, query)));
  return {
    questions: questions.length,
    'recall@3': mean(recalled.map((at) => at(3))),
    'recall@10': mean(recalled.map((at) => at(10))),
    injected: mean(await inTurn(questions, (question) => injected(question, question.question))),
    'follow-up': await alone(followUps),
    'follow-up, cache': await afterQueuing(followUps),
    'new topic': await alone(changes),
    'new topic, cache': await afterQueuing(changes),
  };
}

async function inTurn<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

await installTemporal();
const settings = Object.entries(process.env).filter(([name]) => name.startsWith('WINGMAN_EMBEDDINGS'));
const wingman = await Wingman.create(Object.fromEntries(settings) as Record<string, string>);
try {
  if (process.env.WINGMAN_EMBEDDINGS === 'local') {
    mkdirSync(wingman.wingmanHome);
    symlinkSync(join(process.env.WINGMAN_HOME ?? '', 'embeddings'), join(wingman.wingmanHome, 'embeddings'));
  }
  await wingman.start();
  await wingman.untilTemporalIsUp();
  console.table(Object.fromEntries(await inTurn(sets, async (set) => [set, await score(wingman, set)])));
} finally {
  await wingman.dispose();
}
