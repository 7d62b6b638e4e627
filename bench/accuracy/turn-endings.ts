// Scores the rule verdict: npx tsx bench/accuracy/turn-endings.ts FILE…
// A file holds one {request, reply, status} a line. Each row takes the way of a real event, short of the store.
import { readFileSync } from 'node:fs';
import { cleanEvent } from '#domain/clean-event.ts';
import type { ThreadEvent } from '#domain/events.ts';
import { emptyFacts } from '#domain/facts/facts.ts';
import { foldEvents } from '#domain/facts/fold.ts';
import { judge } from '#domain/status/judge.ts';
import { DEFAULT_POLICY } from '#domain/status/policy.ts';
import type { Status } from '#domain/status/reasons.ts';
import { stateOf } from '#domain/status/state.ts';
import { toIso } from '#domain/time.ts';

interface Row {
  request: string;
  reply: string;
  status: Status;
}

function statusOf({ request, reply }: Row): Status {
  const now = Date.now();
  const common = { threadId: 'bench:1', at: toIso(now) };
  const events: ThreadEvent[] = [
    { ...common, key: '1', type: 'user', text: request },
    { ...common, key: '2', type: 'assistant', text: reply },
    { ...common, key: '3', type: 'turn_end', outcome: 'completed' },
  ];
  const facts = foldEvents(
    emptyFacts(),
    events.map((event) => cleanEvent(event, now)),
    now,
  );
  return judge(stateOf(facts, DEFAULT_POLICY), now).status;
}

const files = process.argv.slice(2);
if (files.length === 0) throw new Error('Name one or more .jsonl files of turn endings.');

for (const file of files) {
  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim());
  const rows = lines.map((line) => JSON.parse(line) as Row).map((row) => ({ ...row, got: statusOf(row) }));
  const wrong = rows.filter(({ status, got }) => got !== status);
  for (const { status, got, reply } of wrong)
    console.log(`  ${got}, not ${status}: ${JSON.stringify(reply)}`);
  const falseDone = wrong.filter(({ got }) => got === 'done').length;
  console.log(`${file}: ${rows.length - wrong.length} of ${rows.length} right, ${falseDone} falsely done`);
}
