import { randomUUID } from 'node:crypto';
import { type Match, PREFETCH_LIFETIME, TOPIC_LIFETIME } from '#domain/memory-record.ts';
import { MEMORY_LIMITS, type Prefetched, type PrefetchRequest } from '#domain/memory.ts';
import { cut, cutMiddle } from '#domain/text/cut.ts';
import { HOUR, SECOND } from '#domain/time.ts';
import type { TurnKey } from '#prisma/memories/turns.ts';
import type { Stores } from '#prisma/stores.ts';
import { formatBlock, stripBlocks } from '../block.ts';
import { cleanText } from '../drafts.ts';
import { parseQuery, type Query } from '../search/query.ts';
import type { Found, Searcher } from '../search/searcher.ts';
import { lineOf } from './lines.ts';
import { isSmallTalk } from './small-talk.ts';
import { relateTo } from './topic.ts';

const INJECTED_OF_EACH = 3;
const CANDIDATES = 12;
/** How long a turn waits for the embedding model, and how long the search between turns does. */
const PATIENCE = 400;
const PATIENCE_AHEAD = 5 * SECOND;
const TOPIC_LENGTH = 1000;
/** What the reply's words find, and on a message with its own subject what the cache adds, counts for less. */
const SECOND_HAND = 0.6;
/** A match far weaker than the best one is noise. */
const SHARE_OF_BEST = 0.5;

const byScore = (one: Match, other: Match): number => other.score - one.score;
const secondHand = ({ seq, score }: Match): Match => ({ seq, score: score * SECOND_HAND });

/** Chooses what each turn of an agent is handed. All that it keeps between turns is in the store. */
export class Prefetcher {
  readonly #stores: Stores;
  readonly #searcher: Searcher;
  readonly #withoutOutcomes: boolean;
  /** By thread, the turn being served. Turns that overlapped would each be given the same. */
  readonly #serving = new Map<string, Promise<unknown>>();

  constructor(stores: Stores, searcher: Searcher, injectOutcomes: boolean) {
    this.#stores = stores;
    this.#searcher = searcher;
    this.#withoutOutcomes = !injectOutcomes;
  }

  async prefetch({ query: message, ...key }: PrefetchRequest): Promise<Prefetched> {
    const text = stripBlocks(message);
    if (isSmallTalk(text)) return { context: '', cached: false };
    const serve = (): Promise<Prefetched> => this.#serve(key, parseQuery(text, Date.now()));
    const turn = (this.#serving.get(key.threadId) ?? Promise.resolve()).then(serve, serve);
    this.#serving.set(key.threadId, turn);
    return turn.finally(() => this.#serving.get(key.threadId) === turn && this.#serving.delete(key.threadId));
  }

  /** Stores the request for `searchAhead`, and gives its id; null if there is nothing to search for. */
  async queue({ query, ...key }: PrefetchRequest): Promise<string | null> {
    const [message, now] = [
      cutMiddle(cleanText(cutMiddle(query, MEMORY_LIMITS.memoryLength)), TOPIC_LENGTH),
      Date.now(),
    ];
    if (isSmallTalk(message)) return null;
    const before = await this.#stores.memories.getPrefetch(key);
    const carriesOn =
      before &&
      now < before.expiresAt + TOPIC_LIFETIME &&
      relateTo(before.topic, parseQuery(message, now)) === 'follow_up';
    const id = randomUUID();
    const topic = carriesOn ? before.topic : message;
    await this.#stores.memories.queuePrefetch({ ...key, id, topic, expiresAt: now + PREFETCH_LIFETIME });
    return id;
  }

  /** The deeper search: on the topic and on what the agent replied, with time for the embedding model. */
  async searchAhead(requestId: string): Promise<boolean> {
    const request = await this.#stores.memories.getPrefetchById(requestId);
    if (!request || request.expiresAt < Date.now()) return false;
    const { scope, threadId, topic } = request;
    const facts = (await this.#stores.threads.getThreadRecord(threadId))?.facts;
    const reply = (facts?.meta.scope ?? 'local') === scope ? (facts?.turn?.reply ?? '') : '';
    const search = (text: string): Promise<Found[]> =>
      this.#search(scope, parseQuery(text, Date.now()), PATIENCE_AHEAD);
    const [onTopic, onReply] = await Promise.all([
      search(topic),
      reply ? search(cut(reply, TOPIC_LENGTH)) : [],
    ]);
    const matches = [...onTopic.map(({ seq, score }) => ({ seq, score })), ...onReply.map(secondHand)];
    await this.#stores.memories.savePrefetchMatches(requestId, matches, Date.now() + PREFETCH_LIFETIME);
    return true;
  }

  async #serve(key: TurnKey, query: Query): Promise<Prefetched> {
    const { memories, threads } = this.#stores;
    const [own, queued, thread] = await Promise.all([
      this.#search(key.scope, query, PATIENCE),
      memories.getPrefetch(key),
      threads.getThreadRecord(key.threadId),
    ]);
    const now = Date.now();
    const turn = queued && now < queued.expiresAt ? relateTo(queued.topic, query) : null;
    const ahead = turn && turn !== 'new_topic' ? queued?.matches : null;
    const added = (turn === 'same_topic' ? ahead?.map(secondHand) : ahead) ?? [];
    const found = [...own, ...(await this.#searcher.read(key.scope, added))].sort(byScore);

    const contextEpoch = thread?.facts.contextEpoch ?? 0;
    const chosen = await this.#choose(found, key, contextEpoch);
    const given = chosen.map(({ fingerprint, seq, score }) => ({
      ...key,
      contextEpoch,
      fingerprint,
      memorySeq: seq,
      score,
      at: now,
    }));
    await Promise.all([
      queued && (ahead || turn === 'new_topic') ? memories.closePrefetch(queued.id) : null,
      given.length > 0 ? memories.saveGiven(given) : null,
    ]);
    return { context: formatBlock(chosen.map((each) => lineOf(each, query))), cached: Boolean(ahead) };
  }

  async #search(scope: string, query: Query, patience: number): Promise<Found[]> {
    const options = {
      limit: CANDIDATES,
      relevantOnly: true,
      withoutOutcomes: this.#withoutOutcomes,
      patience,
    };
    const { memories, notes } = await this.#searcher.search(scope, query, options);
    return [...memories, ...notes];
  }

  async #choose(found: Found[], key: TurnKey, contextEpoch: number): Promise<Found[]> {
    if (found.length === 0) return [];
    const { memories } = this.#stores;
    const given = new Set(await memories.listGivenFingerprints(key, contextEpoch));
    const fresh = found.filter(({ fingerprint }) => !given.has(fingerprint) && given.add(fingerprint));
    const notes = fresh.filter(({ title }) => title !== null);
    const others = fresh.filter(({ title }) => title === null);

    // What was just said in this thread is in the agent's context too, so it only fills places that are left.
    const mayBeInContext = contextEpoch > 0 && others.some(({ threadId }) => threadId === key.threadId);
    const since = Math.max(
      Date.now() - HOUR,
      mayBeInContext ? await memories.getContextResetAt(key.threadId) : 0,
    );
    const justSaid = ({ threadId, at }: Found): boolean => threadId === key.threadId && at > since;
    const bar = SHARE_OF_BEST * (found.find((each) => each.title === null && !justSaid(each))?.score ?? 0);
    const strong = others.filter(({ score }) => score >= bar);
    const ordered = [...strong.filter((each) => !justSaid(each)), ...strong.filter(justSaid)];
    return [...ordered.slice(0, INJECTED_OF_EACH).sort(byScore), ...notes.slice(0, INJECTED_OF_EACH)];
  }
}
