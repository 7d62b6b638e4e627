import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { silentLog } from '#tests/support/scratch.ts';
import { WORKFLOW_BUNDLE } from '#tests/support/temporal.ts';
import { replayHistories } from '#worker/replay.ts';
import { installRuntime } from '#worker/worker.ts';
import { HISTORIES } from './workflow-rig.ts';

test("every released history replays against today's workflows", async () => {
  installRuntime(silentLog);
  const histories = readdirSync(HISTORIES).map((name) => ({
    workflowId: name,
    history: JSON.parse(readFileSync(join(HISTORIES, name), 'utf8')),
  }));
  const results = await replayHistories(histories, WORKFLOW_BUNDLE);

  expect(results.length).toBeGreaterThanOrEqual(5);
  expect(results.filter(({ error }) => error)).toEqual([]);
});
