import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'libsql';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import { FakeLark } from '#tests/fakes/lark/lark.ts';
import { user } from '#tests/support/events.ts';
import { Wingman } from '#tests/support/wingman.ts';
import { expectNothingLost, PATIENTLY } from './check.ts';
import { Load, type LoadOptions } from './load.ts';

/** Even the shortest request is told, so that every thread has notices to double. */
export const EAGER_NOTICES = { WINGMAN_NOTICE_MIN_TURN: '1ms', WINGMAN_NOTICE_GATHER: '200ms' };

export function startLoad(options: LoadOptions): Load {
  const load = new Load(expect.getState().currentTestName!, options);
  onTestFinished(() => load.abandon());
  return load;
}

/** Health may still tell of a server that has just been killed; a new thread's tick cannot. */
export async function untilWorkflowsRun(api: Wingman): Promise<void> {
  const threadId = `probe:${randomUUID()}`;
  await api.emit(threadId, user('Probe'), { type: 'turn_end', outcome: 'interrupted' });
  const runId = async () => (await api.get(`/v1/threads/${threadId}/ticks`)).ticks.at(-1)?.runId;
  await vi.waitFor(async () => expect(await runId()).toBeTruthy(), PATIENTLY);
}

/** One `wingman up` and one Lark for all of a file's tests. */
export function sharedRig(prepare: (wingman: Wingman) => void = () => {}) {
  const rig = {
    wingman: undefined as unknown as Wingman,
    lark: undefined as unknown as FakeLark,
    load: (options: Partial<LoadOptions> = {}) => startLoad({ api: rig.wingman, ...options }),
    expectNothingLost: (load: Load) => expectNothingLost(rig.wingman, rig.lark, load),
    path: (name: string) => join(rig.wingman.wingmanHome, name),
    openDatabase() {
      const database = new Sqlite(rig.path('wingman.db'));
      onTestFinished(() => void database.close());
      database.exec('PRAGMA busy_timeout = 60000');
      return database;
    },
    temporalPid: () => Number(readFileSync(rig.path('temporal/server.pid'), 'utf8')),
  };
  beforeAll(async () => {
    rig.lark = await FakeLark.start();
    rig.wingman = await Wingman.create({ ...rig.lark.env, ...EAGER_NOTICES });
    prepare(rig.wingman);
    await untilWorkflowsRun(await rig.wingman.start());
  });
  afterAll(async () => {
    await rig.wingman.dispose();
    await rig.lark.stop();
  });
  return rig;
}
