import { join } from 'node:path';
import type { Thread } from '#domain/thread.ts';
import type { Tick } from '#domain/tick.ts';
import { SECOND } from '#domain/time.ts';
import type { Wingman } from '#tests/support/wingman.ts';
import { append, newSession, type SessionFile } from '../inputs/corpus.ts';
import { call, followThreads } from '../measure/http.ts';
import { paced, percentile, until, within } from '../measure/timing.ts';
import { type Run, startWingman } from '../run.ts';

/** Each agent ends a turn and is given the next this often. */
const TURN_SECONDS = 20;
const SECONDS = 10;
const PATIENCE = 30 * SECOND;

/** An append that must change its thread's status. */
interface Change {
  threadId: string;
  at: number;
  statusDelay: number;
  tickDelay: number;
}

const threadIdOf = ({ session }: SessionFile): string => `cc:${session.id}`;

async function workflowTicks(wingman: Wingman, threadId: string): Promise<Tick[]> {
  const { ticks } = await call<{ ticks: Tick[] }>(wingman, `/v1/threads/${threadId}/ticks`);
  return ticks.filter(({ runId }) => runId !== null);
}

/** Threads in the middle of a turn, each with its workflow running. */
async function startAgents(
  wingman: Wingman,
  count: number,
  threads: Map<string, Thread>,
): Promise<SessionFile[]> {
  const files = Array.from({ length: count }, (_, seed) => newSession(join(wingman.home, '.claude'), seed));
  for (const file of files) append(file, file.session.prompt());
  await until(() => threads.size === count);
  for (const file of files)
    await until(async () => (await workflowTicks(wingman, threadIdOf(file))).length > 0, 100);
  return files;
}

async function noteTicks(wingman: Wingman, changes: Change[]): Promise<void> {
  const giveUpAt = Date.now() + PATIENCE;
  for (const change of changes) {
    const hasTicked = async (): Promise<boolean> => {
      const tick = (await workflowTicks(wingman, change.threadId)).find(({ plan }) => plan.at >= change.at);
      if (tick) change.tickDelay = tick.plan.at - change.at;
      return tick !== undefined;
    };
    await within(Math.max(1, giveUpAt - Date.now()), hasTicked, 250);
  }
}

/** Has each agent write to its transcript `pace` times a second: mostly a tool's call and result. */
async function runAgents(
  run: Run,
  count: number,
  pace: number,
): Promise<{ changes: Change[]; rate: number }> {
  const wingman = await startWingman(run);
  const threads = new Map<string, Thread>();
  const changes: Change[] = [];
  await followThreads(wingman, (thread) => {
    threads.set(thread.id, thread);
    const shownUpTo = Math.min(Date.parse(thread.statusSince), Date.parse(thread.updatedAt));
    for (const change of changes) {
      if (change.threadId === thread.id && change.at <= shownUpTo)
        change.statusDelay = Math.min(change.statusDelay, Date.now() - change.at);
    }
  });
  const files = await startAgents(wingman, count, threads);
  const stored = (): number => [...threads.values()].reduce((sum, { eventCount }) => sum + eventCount, 0);
  const [storedBefore, start] = [stored(), Date.now()];

  await paced(count * pace, SECONDS, (index) => {
    const [agent, round] = [index % count, Math.floor(index / count)];
    const file = files[agent] as SessionFile;
    const step = (agent + round) % Math.round(TURN_SECONDS * pace);
    // Step 0 ends the turn, and a second or two later comes the next request.
    if (step > 2 || step > round) return append(file, file.session.toolUse());
    if (step === 1) return;
    changes.push({ threadId: threadIdOf(file), at: Date.now(), statusDelay: Infinity, tickDelay: Infinity });
    append(file, step === 0 ? file.session.report() : file.session.prompt());
  });
  const rate = ((stored() - storedBefore) * SECOND) / (Date.now() - start);
  await within(PATIENCE, () => changes.every(({ statusDelay }) => statusDelay < Infinity));
  await noteTicks(wingman, changes);
  return { changes, rate };
}

function p95(changes: Change[], delay: 'statusDelay' | 'tickDelay'): number {
  return percentile(
    changes.map((change) => change[delay]),
    95,
  );
}

/** 20 or 200 live threads, each written once a second. */
export async function statuses(run: Run): Promise<void> {
  const { changes } = await runAgents(run, 20 * run.scale, 1);
  run.record({ name: 'append to a changed status, p95', value: p95(changes, 'statusDelay'), target: 250 });
  run.record({ name: "append to the workflow's tick, p95", value: p95(changes, 'tickDelay') });
}

/** 50 or 500 live threads, which write a little over 4 events a second each. */
export async function load(run: Run): Promise<void> {
  const { changes, rate } = await runAgents(run, 50 * run.scale, 2.2);
  run.record({ name: 'events stored', value: rate, unit: 'a second' });
  run.record({
    name: 'meanwhile, to a changed status, p95',
    value: p95(changes, 'statusDelay'),
    target: SECOND,
  });
  run.record({ name: "meanwhile, to the workflow's tick, p95", value: p95(changes, 'tickDelay') });
}
