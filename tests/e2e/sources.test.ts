import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { FIXTURES, labelOf, layCase, writeFile } from '../support/session-cases.ts';
import { Wingman } from '../support/wingman.ts';

let server: Wingman;
beforeAll(async () => void (server = await Wingman.start()));
afterAll(() => server.dispose());

const piLine = (id: string, message: object) =>
  `${JSON.stringify({ type: 'message', id, timestamp: new Date().toISOString(), message })}\n`;

test('sessions of each client become cards, though their folders appear after the start', async () => {
  const names = [
    'claude-code/ask-pending',
    'claude-code/killed-mid-tool',
    'pi/finished',
    'codex/plan-in-progress',
  ];
  for (const { threadId, expected } of names.map((name) => layCase(FIXTURES, name, server.home))) {
    await expect.poll(async () => labelOf(await server.thread(threadId))).toEqual(expected);
  }
});

test('a watcher sends redacted sessions under its machine name, and catches up after an outage', async () => {
  const { stdout } = await server.run(['connect', 'watcher', '--machine', 'laptop']);
  const token = /WINGMAN_TOKEN=(\S+)/.exec(stdout)![1]!;
  expect((await server.request('GET', '/v1/threads', undefined, token)).status).toBe(403);

  const laptop = await Wingman.create({ WINGMAN_MACHINE: 'laptop', WINGMAN_TOKEN: token });
  onTestFinished(() => laptop.dispose());
  const refused = await laptop.run(['watch', '--server', server.url, '--token', 'wrong']);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('does not know this token') });

  const file = join(laptop.home, '.pi/agent/sessions/--shop--/2027_far.jsonl');
  const secret = `ghp_${'aB3'.repeat(12)}`;
  writeFile(
    file,
    `{"type":"session","id":"far","cwd":"/shop"}\nnot json\n${piLine('1', { role: 'user', content: `Push with ${secret}` })}`,
  );
  await laptop.start('watch', '--server', server.url);
  await expect
    .poll(() => server.thread('pi:far'))
    .toMatchObject({ status: 'active', machine: 'laptop', project: 'shop' });
  expect(JSON.stringify(await server.thread('pi:far'))).not.toContain(secret);
  await expect
    .poll(async () => (await server.get('/v1/health')).sources)
    .toContainEqual(
      expect.objectContaining({ machine: 'laptop', source: 'pi', imported: 1, skippedLines: 1 }),
    );

  await server.killAll();
  appendFileSync(file, piLine('2', { role: 'assistant', content: 'Pushed the branch.', stopReason: 'stop' }));
  await expect.poll(() => laptop.output).toContain('Cannot send');
  await laptop.stop();
  await laptop.start('watch', '--server', server.url);
  await server.start();
  await expect.poll(() => server.thread('pi:far')).toMatchObject({ status: 'done', eventCount: 4 });
});
