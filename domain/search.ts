import { cut } from './text/cut.ts';
import { foldText, isUnspaced, splitRuns, splitUnspaced } from './text/terms.ts';
import type { Thread } from './thread.ts';

const TERMS_PER_QUERY = 32;
const SNIPPET_LENGTH = 200;
const SNIPPET_LEAD = 40;

/** Longer words, such as hashes, are indexed and searched by their beginning. */
export const WORD_LENGTH = 40;

export interface SearchHit {
  thread: Thread;
  /** The latest event that matches, or null when only the title does. */
  seq: number | null;
  snippet: string;
}

export interface SearchTerm {
  word: string;
  /** Whether it also matches longer words that begin with it. */
  prefix: boolean;
}

/** What a text must hold, all of it, to match `query`. */
export function searchTerms(query: string): SearchTerm[] {
  const terms = splitRuns(query).flatMap((run): SearchTerm[] => {
    if (!isUnspaced(run)) return [{ word: run.slice(0, WORD_LENGTH), prefix: true }];
    const pairs = splitUnspaced(run).filter((_word, index) => index % 2 === 1);
    return (pairs.length > 0 ? pairs : [run]).map((word) => ({ word, prefix: false }));
  });
  return terms.slice(0, TERMS_PER_QUERY);
}

/** A line of `text` around its first match. */
export function snippetOf(text: string, query: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const folded = foldText(line);
  const wholeQuery = folded.indexOf(foldText(query.trim()));
  const found = wholeQuery >= 0 ? wholeQuery : folded.indexOf(searchTerms(query)[0]?.word ?? '');
  const start = Math.max(0, found - SNIPPET_LEAD);
  return `${start > 0 ? '…' : ''}${cut(line.slice(start), SNIPPET_LENGTH)}`.toWellFormed();
}
