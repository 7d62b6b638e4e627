import type { WordMatches } from './match-words.ts';
import type { TextIndex } from './text-index.ts';

/** The share of the query that one shared word must make up: in a small scope, and from a large one on. */
const SMALL_SCOPE = { documents: 30, coverage: 0.15 };
const LARGE_SCOPE = { documents: 400, coverage: 0.55 };
/** Long texts share as many words by chance as several of this many terms would. */
const USUAL_DOCUMENT = 25;
/** One word is much of a document this short, so it needs no more than in a small scope. */
const SHORT_DOCUMENT = 4;
/** Two shared words are rarely chance, so this part of the share is enough; three need none. */
const TWO_WORDS = 0.5;

/** Tells the documents that are about a query from those that share a word by chance, as more do in a large scope. */
export function relevanceTest(
  index: TextIndex,
  { coverage, shared }: WordMatches,
): (doc: number, backed: boolean) => boolean {
  const documents = Math.max(index.count, index.totalLength / USUAL_DOCUMENT);
  const size =
    Math.log(documents / SMALL_SCOPE.documents) / Math.log(LARGE_SCOPE.documents / SMALL_SCOPE.documents);
  const needed =
    SMALL_SCOPE.coverage + (LARGE_SCOPE.coverage - SMALL_SCOPE.coverage) * Math.min(1, Math.max(0, size));
  // A document is backed if its speaker or its date is the one asked for, which counts as one more word.
  return (doc, backed) => {
    const words = shared[doc]! + Number(backed);
    if (words >= 2) return words >= 3 || coverage[doc]! >= needed * TWO_WORDS;
    return coverage[doc]! >= (index.length[doc]! <= SHORT_DOCUMENT ? SMALL_SCOPE.coverage : needed);
  };
}
