import { bestOf } from '../search/best.ts';
import type { Similar } from '../search/rank.ts';

/** Only this many documents, those whose signs agree best with the query's, are compared in full. */
const SHORTLIST = 1000;
/** Closeness runs from the best document down to the one at this rank. */
const SIMILAR_KEPT = 100;

/** One signed byte a dimension, in base64: a quarter of the size, at no cost in recall. */
export function encodeVector(vector: number[]): string {
  const largest = Math.max(...vector.map(Math.abs)) || 1;
  return Buffer.from(Int8Array.from(vector, (value) => Math.round((127 * value) / largest)).buffer).toString(
    'base64',
  );
}

function signsOf(vector: ArrayLike<number>): Int32Array {
  const signs = new Int32Array(Math.ceil(vector.length / 32));
  for (let index = 0; index < vector.length; index++)
    if (vector[index]! > 0) signs[index >> 5]! |= 1 << index;
  return signs;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function cosine(one: number[], other: Int8Array): number {
  let [product, oneSquared, otherSquared] = [0, 0, 0];
  for (let index = 0; index < one.length; index++) {
    const [a, b] = [one[index]!, other[index]!];
    product += a * b;
    oneSquared += a * a;
    otherSquared += b * b;
  }
  return product / Math.sqrt(oneSquared * otherSquared) || 0;
}

/** The embeddings of one scope, by one model. */
export class VectorIndex {
  readonly #seqs: number[] = [];
  /** Null once removed. */
  readonly #vectors: (Int8Array | null)[] = [];
  #signs = new Int32Array(0);
  #dimensions = 0;

  add(seq: number, encoded: string): void {
    const bytes = Buffer.from(encoded, 'base64');
    const vector = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#dimensions ||= vector.length;
    if (vector.length !== this.#dimensions) return;
    const signs = signsOf(vector);
    const offset = this.#seqs.length * signs.length;
    if (offset + signs.length > this.#signs.length) {
      const grown = new Int32Array(2 * (offset + signs.length));
      grown.set(this.#signs);
      this.#signs = grown;
    }
    this.#signs.set(signs, offset);
    this.#seqs.push(seq);
    this.#vectors.push(vector);
  }

  remove(seq: number): void {
    const position = this.#seqs.lastIndexOf(seq);
    if (position >= 0) this.#vectors[position] = null;
  }

  similarTo(query: number[], minSimilarity: number): Similar[] {
    if (query.length !== this.#dimensions) return [];
    const ranked = bestOf(this.#agreementWith(signsOf(query)), SHORTLIST)
      .map((position) => ({
        seq: this.#seqs[position]!,
        similarity: cosine(query, this.#vectors[position]!),
      }))
      .sort((one, other) => other.similarity - one.similarity);
    // A small scope has no such rank, and its best document may be far from the query.
    const floor = ranked[SIMILAR_KEPT]?.similarity ?? minSimilarity / 2;
    const top = Math.max(ranked[0]?.similarity ?? 0, minSimilarity);
    return ranked
      .filter(({ similarity }) => similarity > floor)
      .map(({ seq, similarity }) => ({
        seq,
        closeness: (similarity - floor) / (top - floor),
        convincing: similarity >= minSimilarity,
      }));
  }

  #agreementWith(signs: Int32Array): Float32Array {
    const all = this.#signs;
    const agreement = new Float32Array(this.#seqs.length);
    for (let position = 0; position < agreement.length; position++) {
      if (!this.#vectors[position]) continue;
      let differing = 0;
      for (let word = 0; word < signs.length; word++) {
        differing += countBits(signs[word]! ^ all[position * signs.length + word]!);
      }
      agreement[position] = this.#dimensions + 1 - differing;
    }
    return agreement;
  }
}
