import { cutMiddle } from '#domain/text/cut.ts';
import { splitWords } from '#domain/text/terms.ts';
import { type QueryTerm, queryTerms } from './analyze.ts';
import { asksWhen, type Period, periodsIn } from './dates.ts';

const QUERY_LENGTH = 2000;

export interface Query {
  text: string;
  terms: QueryTerm[];
  periods: Period[];
  asksWhen: boolean;
}

export function parseQuery(message: string, now: number): Query {
  const text = cutMiddle(message, QUERY_LENGTH);
  const { periods, phrase } = periodsIn(text, now);
  const dateWords = new Set(splitWords(phrase));
  const terms = queryTerms(text).map((term) =>
    dateWords.has(term.word) ? { ...term, telling: false } : term,
  );
  return { text, terms, periods, asksWhen: asksWhen(text) };
}
