import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Thread } from '#domain/thread.ts';

export const FIXTURES = join(import.meta.dirname, '../fixtures/sessions');
/** Above every system's limit, so no process has it. */
export const DEAD_PID = 2 ** 23;

export const CLIENTS: Record<string, { prefix: string; folder: string }> = {
  'claude-code': { prefix: 'cc', folder: '.claude' },
  pi: { prefix: 'pi', folder: '.pi/agent' },
  codex: { prefix: 'codex', folder: '.codex' },
};
const STATUSES: Record<string, string> = { working: 'active', errored: 'stalled' };
const UUID = /[\da-f]{8}(?=(?:-[\da-f]{4}){3}-[\da-f]{12})/g;

export function listCases(root: string): string[] {
  return Object.keys(CLIENTS).flatMap((client) =>
    readdirSync(join(root, client)).map((name) => `${client}/${name}`),
  );
}

export function shiftTimes(text: string, by: number): string {
  return text
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => new Date(Date.parse(time) + by).toISOString())
    .replace(/(?<=At":)\d{13}/g, (time) => `${Number(time) + by}`);
}

export function writeFile(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** What a case's label speaks of. */
export function labelOf({ status, title, progress, ask }: Thread) {
  const questions = ask?.questions ?? (ask?.choices.length ? [ask] : []);
  return {
    status,
    title,
    progress,
    waitingOn: ask?.kind ?? null,
    questions: questions.map(({ text, choices }) => ({ text, options: choices.map(({ label }) => label) })),
  };
}

/**
 * Puts a recorded case under `home` as if it had been snapped just now. It gets ids of its own, so that all cases
 * fit into one home, and its living clients get this process's pid.
 */
export function layCase(root: string, name: string, home: string) {
  const folder = join(root, name);
  const rename = (text: string) =>
    text.replace(UUID, (start) =>
      crc32(name + start)
        .toString(16)
        .padStart(8, '0'),
    );
  const label = JSON.parse(rename(readFileSync(join(folder, 'expected.json'), 'utf8')));
  const client = CLIENTS[label.client]!;
  const shift = Date.now() - Date.parse(label.now);

  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = relative(folder, join(entry.parentPath, entry.name));
    if (!entry.isFile() || ['expected.json', 'hooks.jsonl'].includes(path)) continue;
    let text = shiftTimes(rename(readFileSync(join(folder, path), 'utf8')), shift);
    let target = rename(path).replace(/(?<=^projects\/[^/]+)/, `-${crc32(name)}`);
    if (/^sessions\/\d+\.json$/.test(path)) {
      const status = JSON.parse(text);
      text = JSON.stringify({
        ...status,
        pid: label.alivePids?.includes(status.pid) ? process.pid : DEAD_PID,
      });
      target = `sessions/${crc32(name + path)}.json`;
    }
    mkdirSync(dirname(join(home, client.folder, target)), { recursive: true });
    writeFileSync(join(home, client.folder, target), text, { flag: 'a' });
  }
  return {
    threadId: `${client.prefix}:${label.sessionId}`,
    expected: {
      status: STATUSES[label.state] ?? label.state,
      title: label.title,
      progress: label.progress && { done: label.progress.done, total: label.progress.total },
      waitingOn: label.waitingOn === 'permission' ? 'approval' : label.waitingOn,
      questions: label.questions.map(({ question, options }: any) => ({ text: question, options })),
    },
  };
}
