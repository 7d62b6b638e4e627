import { Client, Connection } from '@temporalio/client';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { completed, user } from '../support/events.ts';
import { Wingman } from '../support/wingman.ts';

let wingman: Wingman;
beforeAll(async () => {
  wingman = await Wingman.start();
});
afterAll(() => wingman.dispose());

const remember = (scope: string, ...memories: object[]) =>
  wingman.call('POST', '/v1/memories', { scope, memories });
const recall = (scope: string, query: string) => wingman.call('POST', '/v1/memory/recall', { scope, query });
const prefetch = (scope: string, threadId: string, query: string) =>
  wingman.call('POST', '/v1/memory/prefetch', { scope, threadId, query });

test('two people never see each other, and no route has a default scope', async () => {
  await remember('ann', { id: 'home', text: 'I live in Berlin' });
  await remember('bob', { id: 'home', text: 'I live in Lisbon' });

  expect((await recall('ann', 'where do I live?')).memories).toMatchObject([
    { id: 'home', text: 'I live in Berlin' },
  ]);
  expect((await prefetch('bob', 'chat:1', 'where do I live?')).context).toMatch(
    /^\[织忆 Memory — relevant past context\]\n {2}\[0\.\d\d\]\[memory\] I live in Lisbon$/,
  );
  expect((await wingman.get('/v1/threads/chat:1/memories')).turns).toMatchObject([
    { scope: 'bob', items: [{ id: 'home' }] },
  ]);
  expect(await wingman.call('DELETE', '/v1/memories/home?scope=bob')).toEqual({ forgotten: 1 });
  expect((await recall('bob', 'live')).memories).toEqual([]);
  expect((await recall('ann', 'live')).memories).toHaveLength(1);

  const body = { query: 'live', threadId: 'chat:1', memories: [{ text: 'x' }], title: 'x', text: 'x' };
  for (const call of [
    'POST memories',
    'POST notes',
    'POST memory/recall',
    'POST memory/prefetch',
    'POST memory/queue-prefetch',
    'DELETE memories/home',
  ]) {
    const [method, path] = call.split(' ');
    expect(await wingman.request(method!, `/v1/${path}`, body)).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining('scope') } },
    });
  }
});

test("a queued prefetch runs as the thread's child, outlives it, and keeps text out of Temporal", async () => {
  await wingman.untilTemporalIsUp();
  await remember('cy', { text: 'The invoice export fails on leap years' });
  const queued = await wingman.request('POST', '/v1/memory/queue-prefetch', {
    scope: 'cy',
    threadId: 'chat:2',
    query: 'the invoice export is broken',
  });
  expect(queued.status).toBe(202);

  let answer: any;
  await expect.poll(async () => (answer = await prefetch('cy', 'chat:2', 'and why?')).cached).toBe(true);
  expect(answer.context).toContain('leap years');
  expect(await prefetch('cy', 'chat:2', 'and why?')).toEqual({ context: '', cached: false });
  expect((await wingman.request('GET', '/v1/threads/chat:2')).status).toBe(404);

  const connection = await Connection.connect({ address: `127.0.0.1:${wingman.env.WINGMAN_TEMPORAL_PORT}` });
  const { workflow } = new Client({ connection });
  const parent = await workflow.getHandle('chat:2').fetchHistory();
  const started = parent.events!.flatMap(
    (event) => event.startChildWorkflowExecutionInitiatedEventAttributes ?? [],
  );
  expect(started).toMatchObject([{ workflowType: { name: 'prefetchWorkflow' } }]);
  const child = workflow.getHandle(started[0]!.workflowId!);
  const ABANDON = 2;
  expect(started[0]!.parentClosePolicy).toBe(ABANDON);
  const stored = JSON.stringify([parent, await child.fetchHistory()]).replace(
    /"data":"([^"]*)"/g,
    (_, data) => atob(data),
  );
  expect(stored).toContain(started[0]!.workflowId!.split('/').at(-1));
  expect(stored).not.toMatch(/invoice|leap/);
  await connection.close();
});

test('live and imported threads leave their outcome, which is found but not injected', async () => {
  const at = '2024-03-01T10:00:00Z';
  await wingman.emit(
    't:live',
    user('Fix the login bug'),
    completed('Fixed it: the cookie had expired. All tests pass.'),
  );
  await wingman.emit(
    't:old',
    { ...user('Speed up the thumbnails'), at },
    { ...completed('Done. They are cached now.'), at },
  );

  for (const [query, threadId] of [
    ['what did we do about the login bug?', 't:live'],
    ['thumbnails', 't:old'],
  ]) {
    await expect
      .poll(async () => (await recall('local', query!)).memories[0])
      .toMatchObject({ threadId, category: 'thread_outcome' });
    expect((await prefetch('local', 'chat:3', query!)).context).toBe('');
  }
});
