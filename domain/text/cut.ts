/** At most `length` characters, ending in an ellipsis when something was dropped. */
export function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Drops the middle instead, for text whose ending matters as much as its start. */
export function cutMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  return `${cut(text, half)}\n${text.slice(1 - half).replace(/^[\uDC00-\uDFFF]/, '')}`;
}

/** One line with no control characters, for a title or a table cell. */
export function oneLine(text: string, length: number): string {
  const start = text.trimStart().slice(0, length * 4);
  return cut(start.replace(/[\s\p{Cc}]+/gu, ' ').trim(), length);
}
