import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseSettings } from '#domain/settings/settings.ts';
import { completed, user } from '#tests/support/events.ts';
import { freePort } from '#tests/support/ports.ts';
import { Wingman } from '#tests/support/wingman.ts';
import { connectClient } from '#worker/connect.ts';

async function create(env = {}) {
  const wingman = await Wingman.create(env);
  onTestFinished(() => wingman.dispose());
  return wingman;
}

async function occupy(port: string) {
  const server = createServer().listen(Number(port), '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return server;
}

const temporalPid = ({ wingmanHome }: Wingman) =>
  Number(readFileSync(join(wingmanHome, 'temporal/server.pid'), 'utf8'));
const isAlive = (pid: number) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};
const lastTick = async (wingman: Wingman) => (await wingman.get('/v1/threads/t:1/ticks')).ticks.at(-1);

test('a first start makes a private home, refuses a second copy, and stops whole on Ctrl-C', async () => {
  const wingman = await (await create({ WINGMAN_TOKEN: '' })).start();
  const token = readFileSync(join(wingman.wingmanHome, 'token'), 'utf8').trim();
  expect(wingman.output).toContain(`${wingman.url}/#token=${token}`);
  wingman.env.WINGMAN_TOKEN = token;
  await wingman.untilTemporalIsUp();

  const client = await connectClient(parseSettings(wingman.env).temporal);
  const { config } = await client.workflowService.describeNamespace({ namespace: 'default' });
  await client.connection.close();
  expect(Number(config?.workflowExecutionRetentionTtl?.seconds)).toBe(7 * 86_400);

  const second = await wingman.run(['up'], { env: { WINGMAN_PORT: `${await freePort()}` } });
  expect(second).toMatchObject({
    code: 1,
    stderr: `Wingman is already running at ${wingman.url} (process ${wingman.process!.pid}).\n`,
  });

  const paths = ['.', ...readdirSync(wingman.wingmanHome, { recursive: true, encoding: 'utf8' })];
  expect(paths.filter((path) => statSync(join(wingman.wingmanHome, path)).mode & 0o077)).toEqual([]);

  const pid = temporalPid(wingman);
  await wingman.stop('SIGINT');
  expect(wingman.process!.exitCode).toBe(0);
  expect(isAlive(pid)).toBe(false);
});

test('a Temporal server left over from a killed Wingman is replaced, and workflows carry on', async () => {
  const wingman = await (await create()).start();
  await wingman.emit('t:1', user('Fix the cart'));
  await expect.poll(() => lastTick(wingman)).toMatchObject({ runId: expect.any(String) });
  const { runId } = await lastTick(wingman);
  const leftover = temporalPid(wingman);
  await wingman.stop('SIGKILL');
  expect(isAlive(leftover)).toBe(true);

  await wingman.start();
  await wingman.emit('t:1', completed('Fixed.'));
  await expect.poll(() => lastTick(wingman)).toMatchObject({ decision: { status: 'done' }, runId });
  expect(temporalPid(wingman)).not.toBe(leftover);
});

test('without Temporal, statuses stay right and health says why; its port coming free heals it', async () => {
  const wingman = await create({ WINGMAN_STALL_AFTER: '1s' });
  const squatter = await occupy(wingman.env.WINGMAN_TEMPORAL_PORT!);
  await wingman.start();
  await wingman.emit('t:1', user('Fix the cart'));
  await expect.poll(() => wingman.thread('t:1')).toMatchObject({ status: 'stalled' });
  expect((await wingman.get('/v1/health')).temporal).toMatchObject({
    state: 'down',
    detail: expect.stringContaining('WINGMAN_TEMPORAL_PORT'),
  });

  squatter.close();
  await expect.poll(() => lastTick(wingman)).toMatchObject({ runId: expect.any(String) });
});

test('a taken port is named in one line', async () => {
  const wingman = await create();
  await occupy(wingman.env.WINGMAN_PORT!);
  expect(await wingman.run(['up'])).toMatchObject({
    code: 1,
    stderr: `Port ${wingman.env.WINGMAN_PORT} is taken. Set WINGMAN_PORT to a free one.\n`,
  });
});

test('bad settings are reported together, from a .env saved on Windows', async () => {
  const wingman = await create();
  mkdirSync(wingman.wingmanHome);
  writeFileSync(
    join(wingman.wingmanHome, '.env'),
    '\uFEFFWINGMAN_STALL_AFTER=soon\r\n\r\nWINGMAN_LOG_LEVEL="loud"\r\nWINGMAN_HOST=\r\n',
  );
  const { code, stderr } = await wingman.run(['up']);
  expect(code).toBe(1);
  expect(
    stderr
      .trim()
      .split('\n')
      .map((line) => line.split(':')[0]),
  ).toEqual(['WINGMAN_STALL_AFTER', 'WINGMAN_LOG_LEVEL']);
});
