/** Finds the words of a search in a text, with one capturing group. Like the search, it ignores punctuation. */
export function patternOf(query: string): RegExp {
  const words = (query.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}])+/gu) ?? []).sort(
    (a, b) => b.length - a.length,
  );
  const alternatives = words.map((word) => (/^[a-z\d]/i.test(word) ? `(?<![a-z\\d])${word}` : word));
  return new RegExp(`(${alternatives.join('|') || '(?!)'})`, 'giu');
}
