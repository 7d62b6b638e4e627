import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { FakeLark } from '#tests/fakes/lark/lark.ts';
import { findPostgres, launchPostgres } from '#tests/support/start-postgres.ts';
import { startTemporal } from '#tests/support/temporal.ts';
import { Wingman } from '#tests/support/wingman.ts';
import { chanceFor } from './chance.ts';
import { expectNothingLost, PATIENTLY } from './check.ts';
import { EAGER_NOTICES, startLoad, untilWorkflowsRun } from './rig.ts';

const programs = findPostgres();
const chance = chanceFor('roles');

async function startRole(env: Record<string, string>, ...args: string[]) {
  const wingman = await Wingman.create(env);
  onTestFinished(async ({ task }) => {
    const log = join(wingman.wingmanHome, 'logs/temporal.log');
    if (task.result?.state === 'fail' && existsSync(log))
      console.log(args[0], wingman.process?.exitCode, wingman.output, readFileSync(log, 'utf8').slice(-8000));
    await wingman.dispose();
  });
  await wingman.start(...args);
  async function killAndRestart() {
    await sleep(chance(3000));
    await wingman.killAll();
    await wingman.start(...args);
  }
  return { wingman, killAndRestart };
}

test.skipIf(!programs)('PostgreSQL crashes, and `api`, `worker` and `watch` are each killed', async () => {
  const postgres = await launchPostgres(programs!);
  onTestFinished(postgres.dispose);
  const temporal = await startTemporal();
  onTestFinished(temporal.stop);
  const lark = await FakeLark.start();
  onTestFinished(() => lark.stop());
  const shared = { WINGMAN_DATABASE_URL: postgres.url, TEMPORAL_ADDRESS: temporal.settings.address };
  const env = { ...shared, ...lark.env, ...EAGER_NOTICES };
  const [api, worker] = await Promise.all([startRole(env, 'api'), startRole(env, 'worker')]);
  const watch = await startRole({}, 'watch', '--server', api.wingman.url);

  const load = startLoad({ api: api.wingman, home: watch.wingman.home, pause: 500 });
  await untilWorkflowsRun(api.wingman);
  await sleep(chance(2000));
  postgres.crash();
  await expect.poll(() => load.refusals.length, PATIENTLY).toBeGreaterThan(10);
  postgres.start();
  await expect.poll(() => api.wingman.get('/v1/threads'), PATIENTLY).toBeTruthy();
  const roles = [api, worker, watch];
  expect(roles.map(({ wingman }) => wingman.process!.exitCode)).toEqual([null, null, null]);

  await Promise.all(roles.map((role) => role.killAndRestart()));
  await expectNothingLost(api.wingman, lark, load);
});
