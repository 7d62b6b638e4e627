// Usage: npx tsx bench/accuracy/fast-paths.ts FILE_OR_FOLDER [PYTHON_WITH_HASSIL]
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { FastPathMatch } from '#domain/fast-path.ts';
import { Wingman } from '#tests/support/wingman.ts';
import { agentRows, type Reading, type Row, type Run, runHassil, timeMatching } from './matchers.ts';

function readRows(path: string): Row[] {
  const file = statSync(path).isDirectory() ? join(path, 'dev.jsonl') : path;
  const lines = new TextDecoder().decode(readFileSync(file)).split('\n');
  return [...lines.filter((line) => line.trim()).map((line) => JSON.parse(line) as Row), ...agentRows()];
}

async function runWingman(rows: Row[]): Promise<Run> {
  const wingman = await Wingman.start();
  const matches: Reading[] = [];
  try {
    for (const { text } of rows) {
      const match = (await wingman.call('POST', '/v1/fast-path/match', { text })) as FastPathMatch;
      matches.push({ intent: match.pattern?.replace('spotify.', '') ?? null, slots: match.slots });
    }
  } finally {
    await wingman.dispose();
  }
  return { matches, microseconds: timeMatching(rows) };
}

function report(name: string, rows: Row[], { matches, microseconds }: Run): void {
  const scored = rows.map((row, index) => {
    const got = matches[index] ?? { intent: null, slots: {} };
    return { ...row, got, right: got.intent === row.intent && isDeepStrictEqual(got.slots, row.slots) };
  });
  const groupsOf = ({ lang, source }: Row): string[] => ['all', lang, `${lang} ${source.split(':')[0]}`];
  const table = [...new Set(rows.flatMap(groupsOf))].sort().map((group) => {
    const members = scored.filter((row) => groupsOf(row).includes(group));
    const commands = members.filter(({ intent }) => intent !== null);
    const taken = commands.filter(({ right }) => right).length;
    return {
      group,
      recall:
        commands.length > 0
          ? `${taken}/${commands.length} (${((100 * taken) / commands.length).toFixed(1)}%)`
          : '',
      wrong: commands.filter(({ right, got }) => !right && got.intent !== null).length,
      negatives: members.length - commands.length,
      captured: members.filter(({ intent, right }) => intent === null && !right).length,
    };
  });
  console.log(`\n${name}: ${microseconds.toFixed(1)} µs a sentence`);
  console.table(table);
  for (const { text, intent, got } of scored.filter(({ right, got }) => !right && got.intent !== null))
    console.log(`  ${JSON.stringify(text)}: ${got.intent} ${JSON.stringify(got.slots)}, not ${intent}`);
}

const [path, python] = process.argv.slice(2);
if (!path) throw new Error('Usage: fast-paths.ts FILE_OR_FOLDER [PYTHON_WITH_HASSIL]');
const rows = readRows(path);
const ours = await runWingman(rows);
report('Wingman', rows, ours);
if (python) {
  const theirs = runHassil(python, rows);
  report('hassil', rows, theirs);
  console.log(`\nWingman matches ${(theirs.microseconds / ours.microseconds).toFixed(1)} times as fast.`);
}
