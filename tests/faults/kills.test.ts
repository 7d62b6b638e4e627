import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '#tests/support/ports.ts';
import { Wingman } from '#tests/support/wingman.ts';
import { chanceFor } from './chance.ts';
import { PATIENTLY } from './check.ts';
import { untilWorkflowsRun, sharedRig } from './rig.ts';

// With no other program on its PATH, Wingman has no `ps` to find its leftovers with.
const rig = sharedRig(({ env }) => {
  if (process.platform === 'linux') env.PATH = process.env.TEST_TEMPORAL_FOLDER!;
});
const chance = chanceFor('kills');

test('kill -9 of Temporal, of Wingman alone, and of both, also in the middle of a notice', async () => {
  const { wingman, lark } = rig;
  const load = rig.load();
  await sleep(chance(2000));
  process.kill(rig.temporalPid(), 'SIGKILL');
  await untilWorkflowsRun(wingman);

  const sent = lark.count('send');
  lark.fail('send', 'hang');
  await expect.poll(() => lark.count('send'), PATIENTLY).toBeGreaterThan(sent);
  await wingman.stop('SIGKILL');
  await untilWorkflowsRun(await wingman.start());

  // The second falls while Temporal or the worker is still starting.
  for (let round = 0; round < 2; round += 1) {
    await sleep(chance(2000));
    await wingman.killAll();
    await wingman.start();
  }
  await rig.expectNothingLost(load);
});

test('of two copies that start at the same instant, one runs', async () => {
  // Neither needs a Temporal server for this.
  const TEMPORAL_ADDRESS = `127.0.0.1:${rig.wingman.env.WINGMAN_TEMPORAL_PORT}`;
  const one = await Wingman.create({ TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE: 'unused' });
  const other = await Wingman.create({ ...one.env, WINGMAN_PORT: `${await freePort()}` });
  for (const wingman of [one, other]) onTestFinished(() => wingman.dispose());

  const starts = await Promise.allSettled([one.start(), other.start()]);
  expect(starts.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  await expect.poll(() => one.output + other.output).toContain('Wingman is already running');
});
