import type { ThreadEvent } from '#domain/events.ts';
import { LIMITS } from '#domain/limits.ts';
import { cleaning, type Sink } from '../ingest.ts';
import type { CursorFile } from './cursor-file.ts';
import type { RemoteServer } from './remote-server.ts';

/** Well inside the server's limits on bytes and JSON values, and a proxy's usual one of 1 MB. */
const BODY_BYTES = 768 * 1024;

function* bodiesOf(events: ThreadEvent[]): Generator<string> {
  let texts: string[] = [];
  let bytes = 0;
  for (const event of events) {
    const text = JSON.stringify(event);
    const size = Buffer.byteLength(text);
    if (texts.length === LIMITS.eventsPerRequest || (bytes > 0 && bytes + size > BODY_BYTES)) {
      yield `{"events":[${texts.join()}]}`;
      [texts, bytes] = [[], 0];
    }
    texts.push(text);
    bytes += size;
  }
  if (texts.length > 0) yield `{"events":[${texts.join()}]}`;
}

/** Sends events to another machine's API. A read position moves only once the server has all that it covers. */
export function createRemoteSink(server: Pick<RemoteServer, 'post'>, cursorFile: CursorFile): Sink {
  // Secrets are redacted here, so they never leave the machine.
  return cleaning({
    async write({ events, cursors = [] }) {
      let stored = 0;
      for (const body of bodiesOf(events))
        stored += (await server.post<{ stored: number }>('/v1/events', body)).stored;
      cursorFile.update(cursors);
      return stored;
    },
    listCursors: async (prefix) => cursorFile.list(prefix),
    report: (health) => server.post('/v1/sources', JSON.stringify(health)),
  });
}
