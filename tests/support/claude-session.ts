import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { writeFile } from './session-cases.ts';
import { appendLines, openSources } from './sources.ts';

export const prompt = (content: unknown, more = {}) => ({
  type: 'user',
  message: { role: 'user', content },
  ...more,
});
export const reply = (text: string, stop_reason: string | null = 'end_turn', more = {}) => ({
  type: 'assistant',
  message: { content: [{ type: 'text', text }], stop_reason },
  ...more,
});
export const call = (id: string, name: string, input = {}) => ({
  type: 'assistant',
  message: { content: [{ type: 'tool_use', id, name, input }], stop_reason: 'tool_use' },
});
export const result = (id: string, toolUseResult = {}) =>
  prompt([{ type: 'tool_result', tool_use_id: id, content: 'ok' }], { toolUseResult });
export const system = (subtype: string, more = {}) => ({ type: 'system', subtype, ...more });

/** Running sources, and a Claude Code session to write to. */
export async function openClaudeSession() {
  const sources = await openSources();
  sources.start();
  let marks = 0;

  function session(cwd = '/home/dev/shop', sessionId = randomUUID()) {
    const id = `cc:${sessionId}`;
    const base = sources.path('.claude/projects', cwd.replace(/[^a-z\d]/gi, '-'), sessionId);
    const complete = (record: object) => ({
      uuid: randomUUID(),
      timestamp: new Date().toISOString(),
      cwd,
      sessionId,
      ...record,
    });
    return {
      id,
      base,
      complete,
      statusFile: sources.path('.claude/sessions', `${sessionId}.json`),
      /** Resolves once the records are stored. */
      async write(...records: object[]) {
        const aiTitle = `mark ${(marks += 1)}`;
        appendLines(`${base}.jsonl`, ...records.map(complete), { type: 'ai-title', aiTitle });
        await expect.poll(async () => (await sources.threads.getThread(id))?.title).toBe(aiTitle);
      },
      setStatus(status: string, more = {}) {
        writeFile(
          this.statusFile,
          JSON.stringify({ pid: process.pid, sessionId, status, statusUpdatedAt: Date.now(), ...more }),
        );
      },
      reason: (later = 0) => sources.reason(id, later),
      thread: async () => (await sources.threads.getThread(id))!,
    };
  }
  return { sources, session, claude: session() };
}
