import type { WebApi } from './web-api.ts';

const PAGE_SIZE = 50;
const MOST_PAGES = 20;

export interface Playlist {
  name: string;
  uri: string;
}

/** Null when there are too many to read: a closer name could be among the rest. */
export async function listPlaylists(api: WebApi): Promise<Playlist[] | null> {
  const found = new Map<string, Playlist>();
  let query = `?limit=${PAGE_SIZE}`;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const page = await api.read<{ items: (Playlist | null)[]; next: string | null }>(`/me/playlists${query}`);
    for (const item of page?.items ?? []) if (item) found.set(item.uri, { name: item.name, uri: item.uri });
    if (!page?.next) return [...found.values()];
    // Only the query is followed, so that the token never goes to an address that an answer names.
    query = new URL(page.next).search;
  }
  return null;
}
