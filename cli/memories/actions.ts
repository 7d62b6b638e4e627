import { UserError } from '#domain/errors.ts';
import type { Recalled, ScopeSummary } from '#domain/memory.ts';
import { oneLine } from '#domain/text/cut.ts';
import { callApi } from '../api-client.ts';

const SHOWN_LENGTH = 300;

export async function add(
  text: string,
  options: { scope: string; category?: string; title?: string },
): Promise<void> {
  const { scope, category, title } = options;
  if (title !== undefined) {
    return console.log((await callApi<{ id: string }>('POST', '/v1/notes', { scope, title, text })).id);
  }
  const { ids } = await callApi<{ ids: (string | null)[] }>('POST', '/v1/memories', {
    scope,
    memories: [{ text, category }],
  });
  if (!ids[0]) throw new UserError('That is a block that Wingman injected; it is not stored again.');
  console.log(ids[0]);
}

export async function search(
  query: string,
  options: { scope: string; limit: string; json?: boolean },
): Promise<void> {
  const { scope, limit, json } = options;
  const found = await callApi<Recalled>('POST', '/v1/memory/recall', { scope, query, limit });
  if (json) return console.log(JSON.stringify(found, null, 2));
  const rows = [
    ...found.memories.map((memory) => ({ ...memory, label: memory.speaker })),
    ...found.notes.map((note) => ({ ...note, label: note.title, category: 'note' })),
  ];
  for (const { score, id, category, label, text } of rows) {
    console.log(
      `${score.toFixed(2)}  ${id}  ${oneLine(`[${category}] ${label ? `${label}: ` : ''}${text}`, SHOWN_LENGTH)}`,
    );
  }
  if (rows.length === 0) console.error(`Nothing in the scope "${scope}" matches.`);
}

export async function forget(ids: string[], { scope }: { scope: string }): Promise<void> {
  const unknown: string[] = [];
  for (const id of ids) {
    const path = `/v1/memories/${encodeURIComponent(id)}?scope=${encodeURIComponent(scope)}`;
    if ((await callApi<{ forgotten: number }>('DELETE', path)).forgotten > 0) console.log(`Forgot ${id}.`);
    else unknown.push(id);
  }
  if (unknown.length > 0)
    throw new UserError(`The scope "${scope}" has nothing with the id ${unknown.join(', ')}.`);
}

export async function fetchScopes(): Promise<ScopeSummary[]> {
  return (await callApi<{ scopes: ScopeSummary[] }>('GET', '/v1/memory/scopes')).scopes;
}

export function describeCounts({ memories, notes }: { memories: number; notes: number }): string {
  return `${memories} ${memories === 1 ? 'memory' : 'memories'} and ${notes} ${notes === 1 ? 'note' : 'notes'}`;
}

export async function listScopes(): Promise<void> {
  const scopes = await fetchScopes();
  for (const { scope, unembedded, ...counts } of scopes) {
    console.log(
      `${scope}: ${describeCounts(counts)}${unembedded > 0 ? `, ${unembedded} still to embed` : ''}`,
    );
  }
  if (scopes.length === 0) console.error('Nothing is remembered yet.');
}
