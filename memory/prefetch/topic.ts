import { indexTerms } from '../search/analyze.ts';
import type { Query } from '../search/query.ts';

/** A message stays on the topic if the topic has this share of its telling words. */
const ON_TOPIC_SHARE = 0.5;

/** `follow_up` has no subject of its own, as "and why?" or "那怎么修". */
export type Turn = 'follow_up' | 'same_topic' | 'new_topic';

export function relateTo(topic: string, message: Query): Turn {
  const telling = message.terms.filter((term) => term.telling);
  if (telling.length === 0) return message.periods.length === 0 ? 'follow_up' : 'new_topic';
  const known = new Set(indexTerms(topic));
  const shared = telling.filter(({ forms }) => forms.some((form) => known.has(form)));
  return shared.length >= ON_TOPIC_SHARE * telling.length ? 'same_topic' : 'new_topic';
}
