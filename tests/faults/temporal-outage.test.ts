import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { expectStatus, PATIENTLY } from './check.ts';
import { sharedRig } from './rig.ts';

const rig = sharedRig();

/** Kills the server and takes its port, again if Wingman is quicker. */
async function keepTemporalDown() {
  const squatter = createServer((socket) => socket.destroy());
  onTestFinished(() => void squatter.close());
  const takePort = async () => {
    try {
      process.kill(rig.temporalPid(), 'SIGKILL');
    } catch {
      // It has ended already.
    }
    await once(squatter.listen(Number(rig.wingman.env.WINGMAN_TEMPORAL_PORT), '127.0.0.1'), 'listening');
    return true;
  };
  await expect.poll(takePort).toBe(true);
  return squatter;
}

test('Temporal is down for a minute: statuses stay right, and workflows and notices catch up', async () => {
  const { wingman } = rig;
  const temporal = async () => (await wingman.get('/v1/health')).temporal;
  const before = rig.load({ holdsTurns: true });
  const squatter = await keepTemporalDown();
  const minute = sleep(60_000);
  const during = rig.load({ pause: 1000 });

  await expect.poll(temporal, PATIENTLY).toMatchObject({ state: 'down' });
  await before.finish();
  for (const conversation of before.conversations) await expectStatus(wingman, conversation);
  await minute;
  expect(await temporal()).toMatchObject({ state: 'down', detail: expect.stringContaining('is taken') });

  squatter.close();
  await rig.expectNothingLost(during);
  await rig.expectNothingLost(before);
  await expect.poll(temporal, PATIENTLY).toMatchObject({ state: 'up' });
});
