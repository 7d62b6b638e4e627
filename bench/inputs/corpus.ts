import { appendFileSync, mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, SECOND } from '#domain/time.ts';
import { ClaudeSession } from './claude-session.ts';
import { Random } from './random.ts';

const PROJECTS = 20;
const KB = 1000;
const MB = 1000 * KB;

export interface SessionFile {
  session: ClaudeSession;
  path: string;
  bytes: number;
}

/** Of 1,000 sessions, 2 have 20 MB, 50 have 2 MB and the rest 40 to 290 KB. */
function sizeOf(index: number, random: Random): number {
  if (index % 500 === 250) return 20 * MB;
  return index % 20 === 0 ? 2 * MB : random.between(40 * KB, 290 * KB);
}

/** A session that has no file yet. Its lines are dated as they are made. */
export function newSession(claudeHome: string, seed: number): SessionFile {
  const session = new ClaudeSession(seed, `project-${seed % PROJECTS}`);
  const folder = join(claudeHome, 'projects', session.cwd.replaceAll('/', '-'));
  mkdirSync(folder, { recursive: true });
  return { session, path: join(folder, `${session.id}.jsonl`), bytes: 0 };
}

export function append(file: SessionFile, lines: string): void {
  appendFileSync(file.path, lines);
  file.bytes += Buffer.byteLength(lines);
}

/** Finished sessions of the last weeks. */
export function writeCorpus(claudeHome: string, count: number): SessionFile[] {
  const random = new Random(count);
  return Array.from({ length: count }, (_, index) => {
    const file = newSession(claudeHome, index);
    const { session } = file;
    let time = Date.now() - random.between(2 * DAY, 25 * DAY);
    session.clock = () => (time += 3 * SECOND);
    append(file, session.turn() + session.title());
    for (const size = sizeOf(index, random); file.bytes < size;) append(file, session.turn());
    utimesSync(file.path, new Date(time), new Date(time));
    session.clock = Date.now;
    return file;
  });
}
