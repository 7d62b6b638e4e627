import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '#domain/limits.ts';
import { completed, eventsOf, toolCall, toolResult, user } from '#tests/support/events.ts';
import { Wingman } from '#tests/support/wingman.ts';

let wingman: Wingman;
beforeAll(async () => {
  wingman = await Wingman.start();
});
afterAll(() => wingman.dispose());

async function open(path: string, headers: Record<string, string> = {}) {
  const request = get(wingman.url + path, {
    headers: { authorization: `Bearer ${wingman.token}`, ...headers },
    agent: false,
  });
  const [response] = await once(request, 'response');
  return response.on('error', () => {});
}

test('every route but /healthz needs the token', async () => {
  const { paths } = await wingman.get('/v1/openapi.json');
  const admitted: string[] = [];
  for (const [path, methods] of Object.entries<object>(paths)) {
    for (const method of Object.keys(methods)) {
      const { status } = await wingman.request(
        method.toUpperCase(),
        path.replace(/\{\w+\}/g, 'x'),
        undefined,
        'wrong',
      );
      if (status !== 401) admitted.push(path);
    }
  }
  expect(admitted).toEqual(['/healthz']);
});

test.each([
  [{ host: 'rebound.example' }, 403],
  [{ origin: 'http://localhost:3000' }, 403],
  [{ origin: 'null' }, 403],
  [{}, 200],
])('a request with %o gets %i', async (headers, status) => {
  expect((await open('/v1/threads', headers)).resume().statusCode).toBe(status);
});

test('a batch is stored once, redacted, cut and dated no later than its arrival', async () => {
  const secret = 'sk-ant-api03-Zx9Kq2Lm8Np4Rs6Tv1Wy3Ab5Cd7Ef0Gh';
  const future = { ...user(`My key is ${secret}`), at: '2099-01-01T00:00:00+08:00' };
  const events = eventsOf(
    'my-bot:a/b ü',
    future,
    toolCall('c1'),
    toolResult('c1', true, 'output '.repeat(5000)),
  );
  expect(await wingman.call('POST', '/v1/events', { events })).toEqual({ stored: 3 });
  expect(await wingman.call('POST', '/v1/events', { events })).toEqual({ stored: 0 });

  const stored = (await wingman.get(`/v1/threads/${encodeURIComponent('my-bot:a/b ü')}/events`)).events;
  expect(stored.map(({ seq }: any) => seq)).toEqual([1, 2, 3]);
  expect(Date.parse(stored[0].at)).toBeLessThanOrEqual(Date.now());
  expect(stored[2].text.length).toBeLessThanOrEqual(2048);
  expect(JSON.stringify([stored, await wingman.thread('my-bot:a/b ü')])).not.toContain(secret);
});

const valid = eventsOf('t:refused', user('Hello'))[0];
test.each([
  ['a missing field', { events: [valid, { ...valid, text: undefined }] }, 400, 'events.1.text'],
  ['a time with no zone', { events: [{ ...valid, at: '02/01/2027' }] }, 400, 'ISO 8601'],
  ['a long id', { events: [{ ...valid, key: 'k'.repeat(LIMITS.idLength + 1) }] }, 400, 'events.0.key'],
  ['too many events', { events: Array.from({ length: 1001 }, () => valid) }, 400, '1000'],
  ['a huge body', { events: [{ ...valid, text: 'x'.repeat(LIMITS.bodyBytes) }] }, 413, `${LIMITS.bodyBytes}`],
])('%s is refused by name, and nothing is stored', async (_name, body, status, cause) => {
  expect(await wingman.request('POST', '/v1/events', body)).toMatchObject({
    status,
    body: { error: { message: expect.stringContaining(cause) } },
  });
  expect(await wingman.thread('t:refused')).toMatchObject({ error: { code: 'thread_not_found' } });
});

test('the stream carries whole threads', async () => {
  const stream = await open('/v1/stream');
  let received = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => (received += chunk));
  await wingman.emit('t:stream', user('Fix the cart'), toolCall('c1'));

  const frame = () => JSON.parse(/event: thread\ndata: (.*"t:stream".*)\n/.exec(received)?.[1] ?? '{}');
  await expect
    .poll(frame)
    .toMatchObject({ id: 't:stream', status: 'active', activity: { text: 'npm test' } });
  stream.destroy();
});

test('marks are kept, and a new request brings an archived thread back', async () => {
  await wingman.emit('t:marks', user('Go'), completed('Done.'));
  expect(await wingman.thread('t:marks')).toMatchObject({ unread: true });
  const marked = await wingman.call('PATCH', '/v1/threads/t:marks', {
    seen: true,
    pinned: true,
    archived: true,
  });
  expect(marked).toMatchObject({ unread: false, pinned: true, archived: true, muted: false });
  await wingman.emit('t:marks', user('Again'));
  expect(await wingman.thread('t:marks')).toMatchObject({ pinned: true, archived: false });
});

test('`status` puts who needs you first, and prints no escape codes', async () => {
  await wingman.emit('t:ask', user('Deploy \u001b[2J'), completed('Staging or production?'));
  const { stdout } = await wingman.run(['status']);
  expect(stdout).toMatch(/^Needs you \(1\)\n.*Deploy.*\n.*Staging or production\?/);
  expect(stdout).not.toContain('\u001b');
  expect(JSON.parse((await wingman.run(['status', '--json'])).stdout).threads[0].id).toBe('t:ask');
});

test("`replay` runs a thread's history through today's code", async () => {
  await wingman.emit('t:replay', user('Go'), completed('Done.'));
  await expect
    .poll(async () => (await wingman.get('/v1/threads/t:replay/ticks')).ticks.at(-1).runId)
    .toBeTruthy();
  expect(await wingman.run(['replay', 't:replay'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('replays as recorded'),
  });
});
