import { expect } from 'vitest';
import type { FakeLark } from '#tests/fakes/lark/lark.ts';
import type { Wingman } from '#tests/support/wingman.ts';
import type { Conversation, Load } from './load.ts';

/** For a machine that runs several of these suites at once. */
export const PATIENTLY = { timeout: 150_000, interval: 250 };

type Outcome = Pick<Conversation, 'threadId' | 'status'>;

export async function storedEvents(api: Wingman, threadId: string): Promise<any[]> {
  const all: any[] = [];
  for (;;) {
    const { events } = await api.get(`/v1/threads/${threadId}/events?after=${all.length}`);
    if (events.length === 0) return all;
    all.push(...events);
  }
}

export async function expectStatus(api: Wingman, { threadId, status }: Outcome): Promise<void> {
  const read = () => api.thread(threadId);
  await expect.poll(read, { ...PATIENTLY, message: threadId }).toMatchObject({ status });
}

export async function expectCaughtUp(api: Wingman, { threadId, status }: Outcome): Promise<void> {
  const lastTick = async () => (await api.get(`/v1/threads/${threadId}/ticks`)).ticks.at(-1);
  await expect
    .poll(lastTick, { ...PATIENTLY, message: `The workflow of ${threadId}` })
    .toMatchObject({ runId: expect.any(String), decision: { status } });
}

async function expectStoredOnce(api: Wingman, { threadId, title, steps }: Conversation): Promise<void> {
  const events = await storedEvents(api, threadId);
  const story = events.flatMap(({ type, text = '' }) => {
    if (type === 'turn_end') return [type];
    return type === 'user' || text.startsWith('Step ') ? [text] : [];
  });
  expect(story, threadId).toEqual([title, ...steps, 'turn_end']);
  expect(await api.thread(threadId)).toMatchObject({ eventCount: events.length });
}

async function expectToldOnce(api: Wingman, lark: FakeLark, conversation: Conversation): Promise<void> {
  const { threadId, title, status } = conversation;
  const states = async () =>
    (await api.get(`/v1/notices?threadId=${threadId}`)).notices.map(({ state }: any) => state);
  await expect.poll(states, { ...PATIENTLY, message: `The notices of ${threadId}` }).not.toContain('pending');
  const [cards, texts] = [lark.cards(title).length, lark.texts(title).length];
  expect(cards, `Cards of ${threadId}`).toBeLessThanOrEqual(1);
  expect(texts, `Texts of ${threadId}`).toBeLessThanOrEqual(1);
  if (status === 'waiting') expect(cards, `Cards of ${threadId}`).toBe(1);
}

/** Ends the load, and asserts what must hold after any fault. */
export async function expectNothingLost(api: Wingman, lark: FakeLark, load: Load): Promise<void> {
  await load.finish();
  expect(load.refusals.filter(({ status }) => status !== 503)).toEqual([]);
  for (const conversation of load.conversations) {
    await expectStatus(api, conversation);
    await expectCaughtUp(api, conversation);
    await expectStoredOnce(api, conversation);
  }
  for (const conversation of load.conversations) await expectToldOnce(api, lark, conversation);
}
