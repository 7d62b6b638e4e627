import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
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

test('the command adds, finds and forgets', async () => {
  const run = (...args: string[]) => wingman.run(['memory', ...args, '--scope', 'dee']);
  const id = (await run('add', 'The', 'boiler', 'is', 'in', 'the', 'attic')).stdout.trim();
  expect((await run('search', 'boiler')).stdout).toContain(`${id}  [memory] The boiler is in the attic`);
  expect((await run('forget', id)).code).toBe(0);
  expect(await run('forget', id)).toMatchObject({ code: 1, stderr: expect.stringContaining(id) });
});

test('notes and JSONL import as people save them, and an export imports back whole', async () => {
  const files = {
    'vault/Deploy.md': '\ufeff---\r\ntags: [ops]\r\n---\r\nRollouts use [[服务器]].\r\n',
    'vault/infra/服务器.MD': '在杭州',
    'vault/.trash/Old.md': 'Rollouts were manual',
    'turns.jsonl':
      '\ufeff{"id": 7, "text": "Which editor?", "threadId": "t:1", "at": "2023-05-08 15:56:00+0200"}\r\n\r\n{"text": "Helix\\nalways", "threadId": "t:1", "speaker": "Eve", "category": "fact"}',
    'bad.jsonl': '{"text": "fine"}\n{"text": \n{"txt": "typo"}\n',
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(wingman.home, name)), { recursive: true });
    writeFileSync(join(wingman.home, name), text);
  }
  const run = (scope: string, ...args: string[]) => wingman.run(['memory', ...args, '--scope', scope]);
  expect((await run('eve', 'import', 'bad.jsonl')).stderr).toMatch(
    /line 2: is not JSON.*\n.*line 3: text.*\nNothing was imported/,
  );
  expect((await run('eve', 'import', 'vault')).stdout).toBe('Imported 0 memories and 2 notes.\n');
  expect((await run('eve', 'import', 'turns.jsonl')).stdout).toBe('Imported 2 memories and 0 notes.\n');
  expect((await recall('eve', 'rollouts')).notes).toMatchObject([
    { title: 'Deploy' },
    { title: 'infra/服务器', hops: 1 },
  ]);

  const exported = (await run('eve', 'export')).stdout;
  expect(JSON.parse(exported.split('\n')[0]!)).toMatchObject({ id: '7', at: '2023-05-08T13:56:00.000Z' });
  const copy = exported.replaceAll('"scope":"eve"', '"scope":"copy"');
  await wingman.run(['memory', 'import', '-'], { input: copy });
  expect((await run('copy', 'export')).stdout).toBe(copy);
});
