import { afterAll, beforeAll, expect, test } from 'vitest';
import { completed, user } from '#tests/support/events.ts';
import { Wingman } from '#tests/support/wingman.ts';

let wingman: Wingman;
beforeAll(async () => {
  wingman = await Wingman.start({ WINGMAN_STALL_AFTER: '2s' });
});
afterAll(() => wingman.dispose());

test("a thread's workflow ticks it to a stall and on to done", async () => {
  await wingman.untilTemporalIsUp();
  await wingman.emit('t:1', user('Fix the cart'));
  await expect.poll(() => wingman.thread('t:1')).toMatchObject({ status: 'stalled' });
  await wingman.emit('t:1', completed('Fixed.'));
  const lastTick = async () => (await wingman.get('/v1/threads/t:1/ticks')).ticks.at(-1);
  await expect.poll(lastTick).toMatchObject({ decision: { status: 'done' }, runId: expect.any(String) });
  expect(Object.keys((await wingman.get('/v1/openapi.json')).paths)).toContain('/v1/threads/{id}');
});
