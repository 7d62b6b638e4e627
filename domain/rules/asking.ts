import { says } from './phrases/phrases.ts';
import type { Sentence } from './prose.ts';

/** A question mark, then at most an aside or some decoration. */
const QUESTION = /\?(?:[^\p{L}\p{N}]{0,8}| ?[(（][^()（）]{0,120}[)）]\.?)$/u;
/** How many sentences from the end a request may stand; further up it is an instruction in a long answer. */
const REQUEST_REACH = 12;

export function isQuestion({ words }: Sentence): boolean {
  return words.includes('?') && QUESTION.test(words);
}

function isAuthored(lead: string): boolean {
  return (
    says('authored', lead) &&
    !/\?|\b(for you|open|before|need)\b|确认|offen/.test(lead) &&
    !says('request', lead)
  );
}

function isRealQuestion(sentence: Sentence, before?: Sentence, next?: Sentence): boolean {
  const { words, kind } = sentence;
  if (says('courtesy', words) && !/\b(should|shall) i\b|\bsoll ich\b|要不要|还是/.test(words)) return false;
  if (!next) return !(before?.words.endsWith(':') && isAuthored(before.words) && !says('toPerson', words));
  if (/^q\d?:/.test(words)) return false;
  if (says('rhetorical', words) && /\b(asked|question|wonder|gefragt|frage)\b|问的/.test(words)) return false;
  if (says('toPerson', words)) return true;
  if (says('answer', next.words) || says('rhetorical', words)) return false;
  return kind !== 'heading' || next.kind === 'item';
}

function asks(sentences: Sentence[], index: number): boolean {
  const sentence = sentences[index];
  if (!sentence) return false;
  const { words, kind, lead } = sentence;
  if (isQuestion(sentence)) {
    return !isAuthored(lead) && isRealQuestion(sentence, sentences[index - 1], sentences[index + 1]);
  }
  if (index > 1 && sentences.length - index > REQUEST_REACH && !words.endsWith(':')) return false;
  if (says('gate', words)) return true;
  // A list's imperatives are steps to follow, unless they lead back to the agent.
  if (kind === 'item' && !/\b(me|i|mir|ich)\b|我/.test(words)) return false;
  return says('request', words) && !says('courtesy', words) && !isAuthored(lead);
}

/** Where the reply asks the person for something, or -1. A question outranks a request, and a later one an earlier. */
export function findAsk(sentences: Sentence[]): number {
  const asking = sentences.filter((_, index) => asks(sentences, index));
  const questions = asking.filter(isQuestion);
  const best = questions.findLast(({ kind }) => kind !== 'item') ?? questions[0] ?? asking.at(-1);
  return best ? sentences.indexOf(best) : -1;
}
