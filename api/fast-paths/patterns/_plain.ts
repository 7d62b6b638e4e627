import { oneLine } from '#domain/text/cut.ts';

/** Someone else's text, for a chat that reads Markdown and tags: it can neither hide a link nor mention anyone. */
export function plain(text: string): string {
  return oneLine(text, 200)
    .replaceAll('<', '‹')
    .replaceAll('>', '›')
    .replaceAll('](', '] (')
    .replaceAll('@', '＠');
}
