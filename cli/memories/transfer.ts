import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { codeOf, messageOf, UserError } from '#domain/errors.ts';
import { type Memory, MEMORY_LIMITS, type NewMemory, type Note } from '#domain/memory.ts';
import { callApi } from '../api-client.ts';
import { describeCounts, fetchScopes } from './actions.ts';
import { type Entry, readImport } from './read-import.ts';

/** Characters a request; even if each is escaped, the body stays under the API's limit. */
const BATCH_LENGTH = 2_000_000;
const PAGE_SIZES = { memories: MEMORY_LIMITS.page, notes: 50 };

function* batchesOf(entries: Entry[]): Generator<{ scope: string; memories: NewMemory[] }> {
  let batch = { scope: '', memories: [] as NewMemory[] };
  let length = 0;
  for (const entry of entries) {
    if (!('memory' in entry)) continue;
    const isFull = batch.memories.length === MEMORY_LIMITS.memoriesPerRequest || length > BATCH_LENGTH;
    if (isFull || entry.scope !== batch.scope) {
      if (batch.memories.length > 0) yield batch;
      [batch, length] = [{ scope: entry.scope, memories: [] }, 0];
    }
    batch.memories.push(entry.memory);
    length += entry.memory.text.length;
  }
  if (batch.memories.length > 0) yield batch;
}

/** Under one id the later entry would replace the earlier, as when two scopes' exports are put into one. */
function refuseClashes(entries: Entry[]): void {
  const texts = new Map<string, string>();
  for (const entry of entries) {
    const [name, text] =
      'note' in entry
        ? [`title "${entry.note.title.toLowerCase()}"`, entry.note.text]
        : [entry.memory.id && `id "${entry.memory.id}"`, entry.memory.text];
    const key = `${entry.scope}\n${name}`;
    if (name && (texts.get(key) ?? text) !== text) {
      throw new UserError(
        `Two different texts have the ${name}, so one would be lost. Nothing was imported.`,
      );
    }
    texts.set(key, text);
  }
}

export async function importFrom(path: string, { scope }: { scope?: string }): Promise<void> {
  const entries = await readImport(path, scope);
  refuseClashes(entries);
  for (const batch of batchesOf(entries)) await callApi('POST', '/v1/memories', batch);
  const notes = entries.filter((entry) => 'note' in entry);
  for (const entry of notes) await callApi('POST', '/v1/notes', { scope: entry.scope, ...entry.note });
  console.log(
    `Imported ${describeCounts({ memories: entries.length - notes.length, notes: notes.length })}.`,
  );
}

async function* linesOf(scopes: string[]): AsyncGenerator<string> {
  for (const scope of scopes) {
    for (const kind of ['memories', 'notes'] as const) {
      const query = new URLSearchParams({ scope, order: 'oldest', limit: String(PAGE_SIZES[kind]) });
      for (;;) {
        type Page = Record<typeof kind, (Memory | Note)[]> & { nextCursor: string | null };
        const page = await callApi<Page>('GET', `/v1/${kind}?${query.toString()}`);
        yield page[kind].map((item) => `${JSON.stringify({ scope, ...item })}\n`).join('');
        if (!page.nextCursor) break;
        query.set('cursor', page.nextCursor);
      }
    }
  }
}

export async function exportTo(file: string | undefined, { scope }: { scope?: string }): Promise<void> {
  const scopes = (await fetchScopes()).map((each) => each.scope).sort();
  if (scope && !scopes.includes(scope)) throw new UserError(`Nothing is remembered in the scope "${scope}".`);
  const output = file ? createWriteStream(file, { mode: 0o600 }) : process.stdout;
  await pipeline(linesOf(scope ? [scope] : scopes), output).catch((error: unknown) => {
    if (codeOf(error) !== 'EPIPE') throw new UserError(messageOf(error));
  });
}
