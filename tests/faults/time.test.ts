import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { HOUR } from '#domain/time.ts';
import type { Wingman } from '#tests/support/wingman.ts';
import { expectStatus } from './check.ts';
import { untilWorkflowsRun, sharedRig } from './rig.ts';

let shift = 0;
const now = () => Date.now() + shift;

function shiftClock({ env }: Wingman, by: number) {
  shift += by;
  writeFileSync(`${env.CLOCK_SHIFT_FILE}.new`, `${shift}`);
  renameSync(`${env.CLOCK_SHIFT_FILE}.new`, env.CLOCK_SHIFT_FILE!);
}

const rig = sharedRig((wingman) => {
  wingman.env.NODE_OPTIONS = `--require "${join(import.meta.dirname, 'shifted-clock.cjs')}"`;
  wingman.env.CLOCK_SHIFT_FILE = join(wingman.home, 'clock');
  shiftClock(wingman, 0);
});

async function openTurns() {
  const load = rig.load({ holdsTurns: true, now });
  for (const conversation of load.conversations)
    await expectStatus(rig.wingman, { ...conversation, status: 'active' });
  return load;
}

test('the laptop sleeps for hours: no open turn counts as stalled', async () => {
  const { wingman } = rig;
  const load = await openTurns();
  await wingman.emit('rest:quiet', { type: 'user', text: 'Think it over' });
  process.kill(-wingman.process!.pid!, 'SIGSTOP');
  await sleep(3000);
  shiftClock(wingman, 8 * HOUR);
  process.kill(-wingman.process!.pid!, 'SIGCONT');

  await sleep(2500);
  expect(await wingman.thread('rest:quiet')).toMatchObject({ status: 'active' });
  await rig.expectNothingLost(load);
});

test('the clock is set back, and then ahead, in the middle of turns', async () => {
  for (const jump of [-9 * HOUR, HOUR]) {
    const load = await openTurns();
    shiftClock(rig.wingman, jump);
    await sleep(1000);
    await rig.expectNothingLost(load);
  }
});

test('the Temporal server alone freezes, and is replaced', async () => {
  const frozen = rig.temporalPid();
  const load = rig.load({ now, pause: 1000 });
  process.kill(frozen, 'SIGSTOP');
  await untilWorkflowsRun(rig.wingman);
  expect(rig.temporalPid()).not.toBe(frozen);
  await rig.expectNothingLost(load);
});
