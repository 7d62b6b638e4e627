import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '#domain/errors.ts';
import type { Log } from '#domain/log.ts';
import type { MemoryRecord } from '#domain/memory-record.ts';
import { redact } from '#domain/redact.ts';
import type { EmbeddingSettings } from '#domain/settings/memory.ts';
import { cut } from '#domain/text/cut.ts';
import { SECOND } from '#domain/time.ts';
import type { MemoryStore } from '#prisma/memory-store.ts';
import { type Embedder, type ModelProfile, profileOf, RefusedInput } from './embedder.ts';
import { endpointEmbedder } from './endpoint-embedder.ts';
import { localEmbedder } from './local-embedder.ts';
import { encodeVector } from './vector-index.ts';

const EMBEDDED_LENGTH = 2000;
/** Some servers refuse a text that is longer than their model reads, and no model reads less than this. */
const SAFE_LENGTH = 200;
/** After a failure the model is left alone this long, so that no turn waits for it in vain. */
const PAUSE_AFTER_FAILURE = 10 * SECOND;

/** Semantic recall's model. Whenever it fails or is slow, recall goes on with the words alone. */
export class Embeddings {
  /** Stored beside each vector, so that vectors of different models never meet. */
  readonly model: string;
  readonly minSimilarity: number;
  readonly #profile: ModelProfile;
  readonly #embedder: Embedder;
  readonly #isLocal: boolean;
  readonly #store: MemoryStore;
  readonly #log: Log;
  /** By scope, its `seq` when nothing was last left to embed. */
  readonly #finished = new Map<string, number>();
  #pausedUntil = 0;

  constructor(settings: EmbeddingSettings, home: string, store: MemoryStore, log: Log) {
    const { kind, model } = settings;
    this.#profile = profileOf(model);
    this.model = `${model}@${kind === 'local' ? this.#profile.precision : 'endpoint'}`;
    this.minSimilarity = settings.minSimilarity ?? this.#profile.minSimilarity;
    this.#embedder = settings.kind === 'local' ? localEmbedder({ home, model }) : endpointEmbedder(settings);
    this.#isLocal = kind === 'local';
    this.#store = store;
    this.#log = log;
  }

  /** A local model takes seconds to load. An endpoint is sent nothing that it has no need of. */
  async warmUp(): Promise<void> {
    if (this.#isLocal) await this.#embed(['Hello']);
  }

  /** Null if the model has not answered within `patience` ms. */
  async embedQuery(query: string, patience: number): Promise<number[] | null> {
    if (!/\S/.test(query)) return null;
    const embedding = this.#embed([this.#profile.queryPrefix + redact(query)]);
    return (await Promise.race([embedding, sleep(patience, null, { ref: false })]))?.[0] ?? null;
  }

  /** Embeds a batch of each scope that has any left, so that a large import starves no one. True if it did any. */
  async embedMore(): Promise<boolean> {
    let worked = false;
    for (const { scope, seq } of await this.#store.listScopes()) {
      if (this.#finished.get(scope) === seq) continue;
      const after = await this.#store.getEmbeddedSeq(scope, this.model);
      const records = await this.#store.listAdded(scope, after, this.#embedder.batchSize);
      if (records.length === 0) {
        this.#finished.set(scope, seq);
        continue;
      }
      const vectors = await this.#embed(records.map((record) => this.#textOf(record)));
      if (!vectors) return false;
      const rows = records.map((record, index) => ({
        seq: record.seq,
        vector: encodeVector(vectors[index]!),
      }));
      await this.#store.saveVectors(scope, this.model, rows);
      worked = true;
    }
    return worked;
  }

  close(): Promise<void> {
    this.#pausedUntil = Infinity;
    return this.#embedder.close();
  }

  #textOf({ title, speaker, text }: MemoryRecord): string {
    const label = title ?? speaker;
    return this.#profile.documentPrefix + (label ? `${label}: ${text}` : text);
  }

  async #embed(texts: string[]): Promise<number[][] | null> {
    if (Date.now() < this.#pausedUntil) return null;
    const embedCut = (length: number): Promise<number[][]> =>
      this.#embedder.embed(texts.map((text) => cut(text, length)));
    try {
      return await embedCut(EMBEDDED_LENGTH).catch((error: unknown) =>
        error instanceof RefusedInput ? embedCut(SAFE_LENGTH) : Promise.reject(error),
      );
    } catch (error) {
      this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + PAUSE_AFTER_FAILURE);
      this.#log.warn({ error: messageOf(error) }, 'The embedding model failed; recall uses the words alone');
      return null;
    }
  }
}
