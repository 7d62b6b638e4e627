// Usage: npx tsx bench/accuracy/fast-paths.ts FILE_OR_FOLDER [PYTHON_WITH_HASSIL]
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { compileSkill } from '#api/fast-paths/compile.ts';
import { explainMatch, warmUp } from '#api/fast-paths/match.ts';
import spotify from '#api/fast-paths/patterns/spotify.ts';
import status from '#api/fast-paths/patterns/status.ts';
import { pattern } from '#api/fast-paths/skill.ts';
import type { FastPathMatch } from '#domain/fast-path.ts';
import { fastPathSettings } from '#domain/settings/fast-paths.ts';
import { AGENT_MESSAGES } from '#tests/fixtures/agent-messages.ts';
import { Wingman } from '#tests/support/wingman.ts';

interface Reading {
  intent: string | null;
  slots: object;
}

interface Row extends Reading {
  text: string;
  lang: string;
  source: string;
}

interface Run {
  matches: Reading[];
  /** CPU time for one sentence, on a second pass over all of them. */
  microseconds: number;
}

function readRows(path: string): Row[] {
  const file = statSync(path).isDirectory() ? join(path, 'dev.jsonl') : path;
  const lines = new TextDecoder().decode(readFileSync(file)).split('\n');
  const ours = Object.entries(AGENT_MESSAGES).flatMap(([lang, texts]) =>
    texts.map((text) => ({ text, lang, intent: null, slots: {}, source: 'agent' })),
  );
  return [...lines.filter((line) => line.trim()).map((line) => JSON.parse(line) as Row), ...ours];
}

/** In this process, as hassil is timed in its own. */
function timeMatching(rows: Row[]): number {
  const kit = { pattern, home: tmpdir(), settings: fastPathSettings.parse({}), log: console };
  const patterns = compileSkill([...spotify(kit), ...status(kit)], { skill: '', builtIn: true });
  const matchAll = (): unknown => rows.map(({ text }) => explainMatch(patterns, text));
  warmUp(patterns);
  matchAll();
  const before = process.cpuUsage();
  matchAll();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / rows.length;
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

function runHassil(python: string, rows: Row[]): Run {
  const driver = join(import.meta.dirname, '../peers/hassil/match.py');
  return JSON.parse(
    execFileSync(python, [driver], { input: JSON.stringify(rows), maxBuffer: 2 ** 28 }).toString(),
  ) as Run;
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
