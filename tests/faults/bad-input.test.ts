import { once } from 'node:events';
import { appendFileSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LIMITS } from '#domain/limits.ts';
import { assistant, completed, eventsOf, user } from '#tests/support/events.ts';
import { expectCaughtUp, PATIENTLY, storedEvents } from './check.ts';
import { sharedRig } from './rig.ts';

const rig = sharedRig(({ env }) => (env.NODE_OPTIONS = '--max-old-space-size=192'));
const owner = () => ({ authorization: `Bearer ${rig.wingman.token}` });

function sessionPath(id: string): string {
  const path = join(rig.wingman.home, `.pi/agent/sessions/--shop--/2027_${id}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

function requests(...texts: string[]): string {
  const timestamp = new Date().toISOString();
  const entry = (id: string) => ({ type: 'message', id, timestamp, message: { role: 'user', content: id } });
  return texts.map((text) => `${JSON.stringify(entry(text))}\n`).join('');
}

async function expectRequests(id: string, texts: string[]) {
  const stored = async () => (await storedEvents(rig.wingman, `pi:${id}`)).map(({ text }) => text);
  await expect.poll(stored, PATIENTLY).toEqual(texts);
}

test('a file is truncated, replaced, deleted and written again', async () => {
  const load = rig.load();
  const path = sessionPath('edited');
  writeFileSync(path, requests('a', 'b', 'c') + requests('torn').slice(0, 30));
  await expectRequests('edited', ['a', 'b', 'c']);
  writeFileSync(path, requests('a', 'd'));
  await expectRequests('edited', ['a', 'b', 'c', 'd']);
  writeFileSync(`${path}.new`, requests('e', 'a', 'b', 'f'));
  renameSync(`${path}.new`, path);
  await expectRequests('edited', ['a', 'b', 'c', 'd', 'e', 'f']);
  rmSync(path);
  await rig.expectNothingLost(load);
  writeFileSync(path, requests('f', 'g'));
  await expectRequests('edited', ['a', 'b', 'c', 'd', 'e', 'f', 'g']);
});

test('poisonous files and threads hold up neither the others, the sweep nor the list', async () => {
  const { wingman } = rig;
  const load = rig.load();
  symlinkSync(sessionPath('loop'), sessionPath('loop'));
  const brackets = LIMITS.lineBytes / 4;
  for (const line of [
    Buffer.alloc(LIMITS.lineBytes + 1, 0xff),
    '['.repeat(brackets) + ']'.repeat(brackets),
    `{"type":"custom","data":[${'{},'.repeat(brackets)}{}]}`,
    '{"type":"message","message":{"role":"user","content":7}}',
  ]) {
    appendFileSync(sessionPath('poison'), line);
    appendFileSync(sessionPath('poison'), '\n');
  }
  appendFileSync(sessionPath('poison'), requests('after'));

  const poisons = { 'rest:torn': '{"revis', 'rest:null': 'null', 'rest:odd': '{"asks":7,"meta":null}' };
  for (const id of Object.keys(poisons)) await wingman.emit(id, user('Go'));
  const database = rig.openDatabase();
  for (const [id, facts] of Object.entries(poisons))
    database.prepare('UPDATE Thread SET facts = ?, dueAt = 1 WHERE id = ?').run([facts, id]);

  const listed = (await wingman.get('/v1/threads?limit=200')).threads.map(({ id }: any) => id);
  expect(listed).toEqual(expect.arrayContaining(Object.keys(poisons)));
  await expect
    .poll(() => database.prepare('SELECT id FROM Thread WHERE dueAt = 1').all(), PATIENTLY)
    .toEqual([]);
  for (const id of Object.keys(poisons)) {
    await wingman.emit(id, user('Again'), completed('Done.'));
    expect(await wingman.thread(id)).toMatchObject({ status: 'done', eventCount: 3 });
  }
  const lastText = async () => (await storedEvents(wingman, 'pi:poison')).at(-1).text;
  await expect.poll(lastText, PATIENTLY).toBe('after');
  await rig.expectNothingLost(load);
});

test('a notice that cannot be planned does not block its workflow', async () => {
  await rig.wingman.emit('rest:card', user('Draw a card'));
  const notices = async () => (await rig.wingman.get('/v1/notices?threadId=rest:card')).notices;
  await expect.poll(notices, PATIENTLY).toMatchObject([{ state: 'sent' }]);
  rig.openDatabase().exec(`UPDATE Notice SET shown = '{' WHERE threadId = 'rest:card'`);
  await rig.wingman.emit('rest:card', completed('Done.'));
  await expectCaughtUp(rig.wingman, { threadId: 'rest:card', status: 'done' });
});

test('a stream client that never reads is dropped, and one that reads is not', async () => {
  const { wingman } = rig;
  const open = async (): Promise<IncomingMessage> =>
    (await once(get(`${wingman.url}/v1/stream`, { headers: owner() }), 'response'))[0].on('error', () => {});
  const [deaf, reading] = [await open(), await open()];
  let received = 0;
  reading.on('data', (chunk: Buffer) => (received += chunk.length));

  const load = rig.load();
  const items = Array.from({ length: 500 }, () => ({ text: 'A long step. '.repeat(40), status: 'pending' }));
  await wingman.emit('rest:wide', user('Plan'), { type: 'todos', items });
  // The system's own buffers take several megabytes first.
  while (received < 3 * LIMITS.streamBacklogBytes && !reading.destroyed)
    await wingman.emit('rest:wide', assistant('More'));

  deaf.resume();
  await expect.poll(() => deaf.destroyed, PATIENTLY).toBe(true);
  expect(reading.destroyed).toBe(false);
  reading.destroy();
  await rig.expectNothingLost(load);
});

test('huge and deeply nested bodies, many at once, are answered within a small heap', async () => {
  const load = rig.load();
  const nearLimit = LIMITS.bodyBytes - 1000;
  const longMessage = JSON.stringify({ events: eventsOf('rest:long', user('word '.repeat(nearLimit / 5))) });
  const cases: [body: string | Buffer, status: number, times: number, encoding?: string][] = [
    [' '.repeat(LIMITS.bodyBytes + 1), 413, 3],
    ['['.repeat(nearLimit), 400, 3],
    [`[${'{},'.repeat(nearLimit / 3)}{}]`, 413, 3],
    [gzipSync(Buffer.alloc(8 * LIMITS.bodyBytes, ' ')), 413, 3, 'gzip'],
    [`{"events":[${'{},'.repeat(99_000)}{}]}`, 400, 3],
    [gzipSync(longMessage), 200, 20, 'gzip'],
  ];
  const post = async (body: string | Buffer, encoding = 'identity') => {
    const headers = { ...owner(), 'content-encoding': encoding };
    return (await fetch(`${rig.wingman.url}/v1/events`, { method: 'POST', headers, body })).status;
  };
  const statuses = cases.flatMap(([body, , times, encoding]) =>
    Array.from({ length: times }, () => post(body, encoding)),
  );
  expect(await Promise.all(statuses)).toEqual(
    cases.flatMap(([, status, times]) => Array(times).fill(status)),
  );
  await rig.expectNothingLost(load);
});
