import { toIso } from '#domain/time.ts';
import type { BlockLine } from '../block.ts';
import { indexTerms } from '../search/analyze.ts';
import { FRONT_MATTER } from '../search/note-links.ts';
import type { Query } from '../search/query.ts';
import type { Found } from '../search/searcher.ts';

/** What surely fits a line beside its labels. */
const ROOM = 400;
const SEARCHED_LENGTH = 20_000;
const SENTENCE_END = /(?<=[。！？\n]|[.!?] )/;

/** A text too long for a line is shown from the sentence that matches best. */
function excerpt(text: string, { terms }: Query): string {
  if (text.length <= ROOM) return text;
  const sentences = text.slice(0, SEARCHED_LENGTH).split(SENTENCE_END);
  const wanted = new Set(terms.flatMap(({ forms }) => forms));
  const hits = sentences.map(
    (sentence) => new Set(indexTerms(sentence).filter((term) => wanted.has(term))).size,
  );
  const best = hits.indexOf(Math.max(...hits));
  const shownAnyway = sentences.slice(0, best + 1).join('').length <= ROOM;
  return best === 0 || shownAnyway ? text : `… ${sentences.slice(best).join('')}`;
}

export function lineOf({ score, category, title, text, speaker, at }: Found, query: Query): BlockLine {
  if (title !== null)
    return { score, category, text: `${title}: ${excerpt(text.replace(FRONT_MATTER, ''), query)}` };
  // "I" and "yesterday" mislead without these.
  const said = speaker === null ? '' : ` (${speaker}, ${toIso(at).slice(0, 10)})`;
  return { score, category, text: excerpt(text, query) + said };
}
