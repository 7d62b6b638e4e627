import type { Choice } from '../events.ts';
import type { Verdict } from '../summary.ts';
import { cutMiddle } from '../text/cut.ts';
import { findAsk, isQuestion } from './asking.ts';
import { findChoices } from './choices.ts';
import { gistOf } from './gist.ts';
import { says, withoutHarmless } from './phrases/phrases.ts';
import { type Sentence, sentencesOf } from './prose.ts';

export interface Ending {
  verdict: Verdict;
  /** The sentence that asks, when the verdict is `waiting`. */
  question: string;
  choices: Choice[];
  /** What came of the turn, in the reply's own words. */
  gist: string;
}

/** A longer reply is read at its two ends, which bounds the time that any text can take. */
const READ_LENGTH = 6000;
const PROGRESS =
  /(?:\b(?:migrated|ported|converted|fixed|finished|completed|done|implemented|translated|processed|only|got|habe)|完成了?) ?(\d+) ?(?:of|out of|von|\/) ?(?:the )?(\d+)/;
const CLAUSE_BREAK = /[;；，]|, | but | aber | [—–] /;

function reports(kind: 'open' | 'setback', { words }: Sentence): boolean {
  return says(kind, words) && says(kind, withoutHarmless(words));
}

/** Such as "migrated 4 of 9 services". */
function countsShort({ words }: Sentence): boolean {
  const [, done, all] = PROGRESS.exec(words) ?? [];
  return Number(done) < Number(all);
}

/** The sentence that says what is left undone: open work, or a setback that nothing after it mends. */
function findShortfall(sentences: Sentence[], request: string): Sentence | undefined {
  const explains = says('inquiry', sentencesOf(request.slice(0, 200))[0]?.words ?? '');
  const ownWords = ({ words }: Sentence): boolean =>
    !explains || /\b(i|ich)\b|我|^(let me|unable|could)/.test(words);
  const statements = sentences.filter((sentence) => !isQuestion(sentence) && ownWords(sentence));

  const open = statements.find((sentence) => reports('open', sentence) && !says('courtesy', sentence.words));
  const partial = open ?? statements.find(countsShort);
  if (partial) return partial;

  const setback = statements.findLast((sentence) => reports('setback', sentence));
  if (!setback) return undefined;
  const clauses = setback.words.split(CLAUSE_BREAK);
  const sameSentence = clauses.slice(clauses.findLastIndex((clause) => says('setback', clause)) + 1);
  const later = sentences.slice(sentences.indexOf(setback) + 1).map(({ words }) => words);
  return [...sameSentence, ...later].some((words) => says('mended', words)) ? undefined : setback;
}

/** Reads a turn's final reply by rule. The `request` tells a failure that is explained from one that is met. */
export function readEnding(reply: string, request = ''): Ending {
  const sentences = sentencesOf(cutMiddle(reply, READ_LENGTH));
  const at = findAsk(sentences);
  const ask = sentences[at];
  if (ask) {
    return {
      verdict: 'waiting',
      question: ask.text,
      choices: findChoices(sentences, at),
      gist: gistOf(sentences),
    };
  }
  const shortfall = findShortfall(sentences, request);
  return {
    verdict: shortfall ? 'unfinished' : 'finished',
    question: '',
    choices: [],
    gist: gistOf(sentences, shortfall),
  };
}
