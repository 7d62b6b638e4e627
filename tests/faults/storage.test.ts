import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lacks } from '#tests/support/prerequisite.ts';
import { PATIENTLY } from './check.ts';
import type { Load } from './load.ts';
import { untilWorkflowsRun, sharedRig } from './rig.ts';

const rig = sharedRig();

async function expectRefusals(load: Load, cause: RegExp) {
  await expect.poll(() => load.refusals.length, PATIENTLY).toBeGreaterThan(10);
  expect(load.refusals[0]).toEqual({
    status: 503,
    code: 'database_unavailable',
    message: expect.stringMatching(cause),
  });
  expect((await rig.wingman.get('/v1/threads')).total).toBeGreaterThan(0);
}

test('another program locks the database: writes get a 503, and reads go on', async () => {
  const load = rig.load();
  await untilWorkflowsRun(rig.wingman);
  const intruder = rig.openDatabase();
  intruder.exec('BEGIN IMMEDIATE');
  await expectRefusals(load, /locked/);
  intruder.exec('ROLLBACK');
  await rig.expectNothingLost(load);
});

const lacksPrlimit = lacks('prlimit (Linux)', !spawnSync('prlimit', ['--version']).error);

test.skipIf(lacksPrlimit)('the disk is full: writes get a 503, and reads go on', async () => {
  const limitFiles = (size: string) =>
    execFileSync('prlimit', [`--pid=${rig.wingman.process!.pid}`, `--fsize=${size}:`]);
  const load = rig.load();
  await untilWorkflowsRun(rig.wingman);
  limitFiles('0');
  await expectRefusals(load, /disk/);
  limitFiles('unlimited');
  await rig.expectNothingLost(load);
});

test("Temporal's folder is deleted while it runs, and then its database is corrupt", async () => {
  const database = rig.path('temporal/temporal.db');
  const load = rig.load();
  await untilWorkflowsRun(rig.wingman);
  rmSync(rig.path('temporal'), { recursive: true, maxRetries: 5 });
  await expect.poll(() => existsSync(rig.path('temporal/server.pid')), PATIENTLY).toBe(true);
  await untilWorkflowsRun(rig.wingman);

  await rig.wingman.killAll();
  rmSync(`${database}-wal`, { force: true });
  writeFileSync(database, 'Not a database. '.repeat(1000));
  await rig.wingman.start();
  await rig.expectNothingLost(load);
  expect(existsSync(`${database}.damaged`)).toBe(true);
});

test("Wingman's own database is damaged: it says so in one line, and leaves the file alone", async () => {
  await rig.wingman.killAll();
  const database = rig.path('damaged.db');
  const content = 'Not a database. '.repeat(1000);
  writeFileSync(database, content);
  const { code, stderr } = await rig.wingman.run(['up'], { env: { WINGMAN_DATABASE_URL: database } });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^Cannot open .*damaged.db. It is damaged.*\n$/)]);
  expect(readFileSync(database, 'utf8')).toBe(content);
});
