// Scores the built product on labelled session files.
// Usage: npx tsx bench/accuracy/sessions.ts SESSIONS_FOLDER [RECORDED_SESSIONS_FOLDER]
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Health } from '#domain/health.ts';
import { SECOND } from '#domain/time.ts';
import installTemporal from '#tests/support/install-temporal.ts';
import { CLIENTS, labelOf, layCase, listCases, shiftTimes, writeFile } from '#tests/support/session-cases.ts';
import { Wingman } from '#tests/support/wingman.ts';

/** A recording's label holds this long after its last record. */
const RECORDED_AGE = 30 * SECOND;
const SETTLE = 8 * SECOND;

interface Case {
  name: string;
  threadId: string;
  /** For each field, the values that are right. */
  right: Record<string, unknown[]>;
}

function layScripted(root: string, home: string): Case[] {
  return listCases(root).map((name) => {
    const { threadId, expected } = layCase(root, name, home);
    return {
      name,
      threadId,
      right: Object.fromEntries(Object.entries(expected).map(([field, value]) => [field, [value]])),
    };
  });
}

function layRecorded(root: string, home: string): Case[] {
  const rows = readFileSync(join(root, 'expected.jsonl'), 'utf8').trim().split('\n');
  return rows.map((row) => {
    const { file, statuses } = JSON.parse(row) as { file: string; statuses: string[] };
    const { prefix, folder } = CLIENTS[dirname(file)]!;
    const text = readFileSync(join(root, file), 'utf8');
    const last = Math.max(
      ...[...text.matchAll(/"timestamp": ?"([^"]+)"/g)].map(([, time = '']) => Date.parse(time)),
    );
    const path = join(home, folder, prefix === 'cc' ? 'projects' : 'sessions', 'recorded', basename(file));
    writeFile(path, shiftTimes(text, Date.now() + SETTLE - RECORDED_AGE - last));
    return { name: file, threadId: `${prefix}:${basename(file, '.jsonl')}`, right: { status: statuses } };
  });
}

async function untilImported(wingman: Wingman): Promise<void> {
  const { sources } = (await sleep(2 * SECOND).then(() => wingman.get('/v1/health'))) as Health;
  if (sources.some(({ files, imported }) => imported < files)) await untilImported(wingman);
}

async function score(title: string, cases: Case[], wingman: Wingman): Promise<void> {
  let wrong = 0;
  let falseDone = 0;
  for (const { name, threadId, right } of cases) {
    const found: Record<string, unknown> = labelOf(await wingman.thread(threadId));
    const misses = Object.keys(right).filter(
      (field) => !right[field]?.some((value) => isDeepStrictEqual(value, found[field])),
    );
    for (const field of misses)
      console.log(
        `${name}: ${field} is ${JSON.stringify(found[field])}, not ${JSON.stringify(right[field])}`,
      );
    if (misses.length > 0) wrong += 1;
    if (misses.includes('status') && found.status === 'done') falseDone += 1;
  }
  console.log(`${title}: ${cases.length - wrong} of ${cases.length} right, ${falseDone} false done`);
}

const [scripted, recorded] = process.argv.slice(2);
if (!scripted || !existsSync(scripted)) throw new Error('Name the folder that holds the cases.');
await installTemporal();
const wingman = await Wingman.start();
try {
  await wingman.untilTemporalIsUp();
  const sets = {
    Scripted: layScripted(scripted, wingman.home),
    Recorded: recorded ? layRecorded(recorded, wingman.home) : [],
  };
  await Promise.all([sleep(SETTLE), untilImported(wingman)]);
  for (const [title, cases] of Object.entries(sets)) if (cases.length > 0) await score(title, cases, wingman);
  const { sources } = (await wingman.get('/v1/health')) as Health;
  console.table(sources, ['label', 'files', 'imported', 'skippedLines', 'unknownRecords']);
} finally {
  await wingman.dispose();
}
