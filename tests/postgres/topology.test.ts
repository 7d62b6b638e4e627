import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { completed, eventsOf, toolCall, user } from '#tests/support/events.ts';
import { scratchDatabaseUrl } from '#tests/support/stores.ts';
import { startTemporal } from '#tests/support/temporal.ts';
import { Wingman } from '#tests/support/wingman.ts';

// What docker-compose.yml describes, as plain processes that share only PostgreSQL, Temporal and the token.
describe.skipIf(!process.env.TEST_POSTGRES_URL)('two APIs and two workers', () => {
  let temporal: Awaited<ReturnType<typeof startTemporal>>;
  let all: Wingman[];
  let east: Wingman, west: Wingman, worker: Wingman;

  beforeAll(async () => {
    temporal = await startTemporal();
    const env = {
      WINGMAN_DATABASE_URL: await scratchDatabaseUrl(),
      TEMPORAL_ADDRESS: temporal.settings.address,
    };
    all = await Promise.all(
      ['api', 'api', 'worker', 'worker'].map(async (role) => (await Wingman.create(env)).start(role)),
    );
    [east, west, worker] = all as [Wingman, Wingman, Wingman];
  });
  afterAll(async () => {
    await Promise.all(all.map((wingman) => wingman.dispose()));
    await temporal.stop();
  });

  const lastTick = async (threadId: string) => (await west.get(`/v1/threads/${threadId}/ticks`)).ticks.at(-1);

  test("one API's events reach the other's stream, search and status fast path", async () => {
    const [stream] = await once(
      get(`${west.url}/v1/stream`, { headers: { authorization: `Bearer ${west.token}` } }),
      'response',
    );
    let received = '';
    stream.setEncoding('utf8').on('data', (chunk: string) => (received += chunk));
    await east.emit('t:stream', user('修复 kumquat'), toolCall('c1'));

    await expect.poll(() => received).toContain('"title":"修复 kumquat"');
    stream.destroy();
    await expect.poll(async () => (await west.get('/v1/threads?q=kumq')).total).toBe(1);
    const asked = { text: "what's running?", messageId: 'm1', sender: { id: 'me', authorized: true } };
    expect((await west.call('POST', '/v1/fast-path', asked)).text).toContain('kumquat');
  });

  test('the same events sent to both at once are stored once', async () => {
    const events = eventsOf(
      't:twice',
      user('Go'),
      ...Array.from({ length: 50 }, (_, index) => toolCall(`c${index}`)),
    );
    const answers = await Promise.all(
      [east, west, east, west].map((api) => api.call('POST', '/v1/events', { events })),
    );
    expect(answers.reduce((sum, { stored }) => sum + stored, 0)).toBe(51);
    expect(await east.thread('t:twice')).toMatchObject({ eventCount: 51 });
  });

  test('the first answer wins across APIs, and wakes a shim on either', async () => {
    await east.emit('t:ask', user('Go'), { type: 'ask', askId: 'a', kind: 'question', text: 'Which?' });
    const polling = west.get('/v1/answers?threadId=t:ask&wait=25');
    const tries = await Promise.all(
      [east, west].map((api) =>
        api.request('POST', '/v1/threads/t:ask/answer', { askId: 'a', text: api.url }),
      ),
    );
    expect(tries.filter(({ status }) => status === 409)).toHaveLength(1);
    expect((await polling).answers).toMatchObject([{ askId: 'a' }]);
  });

  test('a prefetch queued at one API is served by the other', async () => {
    await east.call('POST', '/v1/memories', {
      scope: 'me',
      memories: [{ text: 'The staging database runs on port 6543.' }],
    });
    await east.call('POST', '/v1/memory/queue-prefetch', {
      scope: 'me',
      threadId: 't:memory',
      query: 'staging database port',
    });
    const children = () => temporal.client.workflow.count("WorkflowType = 'prefetchWorkflow'");
    await expect.poll(children).toMatchObject({ count: 1 });
    const prefetch = () =>
      west.call('POST', '/v1/memory/prefetch', { scope: 'me', threadId: 't:memory', query: 'and why?' });
    await expect
      .poll(prefetch, { interval: 1000 })
      .toMatchObject({ cached: true, context: expect.stringContaining('6543') });
  });

  test('the other worker carries on when one is killed', async () => {
    const ids = ['t:a', 't:b', 't:c', 't:d'];
    for (const id of ids) await east.emit(id, user('Go'));
    for (const id of ids) await expect.poll(() => lastTick(id)).toMatchObject({ runId: expect.any(String) });
    await worker.killAll();
    for (const id of ids) await east.emit(id, completed('Done.'));
    for (const id of ids)
      await expect
        .poll(() => lastTick(id))
        .toMatchObject({ decision: { status: 'done' }, runId: expect.any(String) });
  });

  test('`backup` dumps PostgreSQL', async () => {
    const env = { PATH: `${process.env.TEST_POSTGRES_FOLDER}:${east.env.PATH}` };
    expect(await east.run(['backup', join(east.home, 'dump')], { env })).toMatchObject({
      code: 0,
      stderr: '',
    });
  });
});
