import type { ThreadEvent } from '#domain/events.ts';
import { LIMITS } from '#domain/limits.ts';
import { DAY, HOUR, toIso } from '#domain/time.ts';
import { assistant, completed, eventsOf, toolCall, toolResult, user } from '#tests/support/events.ts';
import { call, type Server } from '../measure/http.ts';
import { Author } from './author.ts';
import { Random } from './random.ts';

const EVENTS_PER_TURN = 5;

/** A finished thread of the last days, as events. */
export function pastThread(threadId: string, seed: number, eventCount = EVENTS_PER_TURN): ThreadEvent[] {
  const author = new Author(new Random(seed));
  const start = Date.now() - author.random.between(HOUR, 20 * DAY);
  const turns = Array.from({ length: eventCount / EVENTS_PER_TURN }, (_, turn) => [
    user(author.paragraph()),
    toolCall(`${turn}`, `npm test -- ${author.path()}`),
    toolResult(`${turn}`, true, author.testOutput()),
    assistant(author.report()),
    completed(),
  ]);
  const events = [{ type: 'meta', project: `project-${seed % 20}` }, ...turns.flat()];
  return events.flatMap((event, index) => eventsOf(threadId, { ...event, at: toIso(start + index) }));
}

export function pastThreads(count: number): ThreadEvent[] {
  return Array.from({ length: count }, (_, seed) => pastThread(`bench:${seed}`, seed)).flat();
}

export async function postEvents(wingman: Server, events: ThreadEvent[]): Promise<void> {
  for (let start = 0; start < events.length; start += LIMITS.eventsPerRequest)
    await call(wingman, '/v1/events', { events: events.slice(start, start + LIMITS.eventsPerRequest) });
}
