import { homedir } from 'node:os';
import type { Cursor } from '#domain/batch.ts';
import type { ThreadMeta } from '#domain/events.ts';
import type { Sink } from './ingest.ts';

type Place = Pick<ThreadMeta, 'project' | 'cwd'>;

/** Only a thread's `meta` events name its project, so that is remembered beside the read positions. */
export const PLACE_CURSOR = 'place:';

function folderOf(path: string): string {
  return path
    .normalize()
    .replace(/^~(?=\/|$)/, homedir())
    .replace(/\/*$/, '/');
}

function matches({ project, cwd }: Place, name: string): boolean {
  return (
    project?.normalize() === name.normalize() ||
    (cwd !== undefined && folderOf(cwd).startsWith(folderOf(name)))
  );
}

/** A sink that drops the events of threads in the excluded projects and folders. */
export async function excluding(names: string[], sink: Sink): Promise<Sink> {
  const isExcluded = (place: Place): boolean => names.some((name) => matches(place, name));
  const known = names.length > 0 ? await sink.listCursors(PLACE_CURSOR) : [];
  const excluded = new Set(
    known
      .filter(({ position }) => isExcluded(JSON.parse(position ?? '{}') as Place))
      .map(({ id }) => id.slice(PLACE_CURSOR.length)),
  );
  return {
    ...sink,
    write({ events, cursors = [] }) {
      const places: Cursor[] = [];
      for (const event of events) {
        if (event.type !== 'meta' || (event.project ?? event.cwd) === undefined) continue;
        const place = { project: event.project, cwd: event.cwd };
        places.push({ id: PLACE_CURSOR + event.threadId, position: JSON.stringify(place) });
        if (isExcluded(place)) excluded.add(event.threadId);
      }
      return sink.write({
        events: events.filter(({ threadId }) => !excluded.has(threadId)),
        cursors: [...cursors, ...places],
      });
    },
  };
}
