import { distance } from 'fastest-levenshtein';

const LEAST_LIKENESS = 0.75;
const LEAST_LEAD = 0.15;
const PART_LIKENESS = 0.8;

/** Letters and digits, without case or accents. Each Chinese character is a word. */
function wordsOf(name: string): string[] {
  const plain = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, '');
  return plain.match(/\p{sc=Han}|\p{N}+|(?:(?!\p{sc=Han})[\p{L}\p{M}])+/gu) ?? [];
}

function likeness(asked: string[], name: string[]): number {
  const [left, right] = [asked.join(''), name.join('')];
  if (!left || !right) return 0;
  if (left === right) return 1;
  // "Mix 2023" is no misspelling of "Mix 2024".
  if (asked.some((word) => /^\d/.test(word) && !name.includes(word))) return 0;
  const isPart = asked.every((word) => name.includes(word)) && left.length > 1;
  return Math.max(
    isPart ? PART_LIKENESS : 0,
    1 - distance(left, right) / Math.max(left.length, right.length),
  );
}

/** The one item that a name means. Null when none is like it, or when two are about as like it. */
export function closest<Item extends { name: string }>(asked: string, items: Item[]): Item | null {
  const words = wordsOf(asked);
  const [best, second] = items
    .map((item) => ({ item, score: likeness(words, wordsOf(item.name)) }))
    .sort((a, b) => b.score - a.score);
  if (!best || best.score < LEAST_LIKENESS) return null;
  const lead = best.score - (second?.score ?? 0);
  return lead >= LEAST_LEAD || (best.score === 1 && lead > 0) ? best.item : null;
}
