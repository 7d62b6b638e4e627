import { SUMMARY_LIMITS } from '../summary.ts';
import { oneLine } from '../text/cut.ts';
import { says } from './phrases/phrases.ts';
import type { Sentence } from './prose.ts';

function isTelling({ kind, words }: Sentence): boolean {
  return kind !== 'heading' && !says('filler', words);
}

function joined(sentences: Sentence[]): string {
  return sentences
    .map(({ text, kind, line }, index) => {
      const next = sentences[index + 1];
      if (!next) return text.replace(/[:：]$/, '');
      if (/[。！？：]$/.test(text)) return text;
      if (/[.!?:]$/.test(text) || next.line === line) return `${text} `;
      return kind === 'item' ? `${text}; ` : `${text} · `;
    })
    .join('');
}

/** One line from a text's opening sentences. `mustSay` is given room even if it stands further down. */
export function gistOf(sentences: Sentence[], mustSay?: Sentence): string {
  const telling = sentences.slice(0, 8).filter(isTelling);
  const picked: Sentence[] = [];
  let room = SUMMARY_LIMITS.line - (mustSay?.text.length ?? 0);
  for (const sentence of telling.length > 0 ? telling : sentences.slice(0, 1)) {
    room -= sentence.text.length + 2;
    const isExtra = picked.length > 0 || mustSay !== undefined;
    if (sentence === mustSay || (isExtra && (room < 0 || says('courtesy', sentence.words)))) break;
    picked.push(sentence);
  }
  return oneLine(joined(mustSay ? [...picked, mustSay] : picked), SUMMARY_LIMITS.line);
}
